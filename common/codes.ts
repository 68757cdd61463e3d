/** Each kind of code has its own length, by which a server or a page knows it. A token is the long form of an invite. */
export const CODE_LENGTH = {
  invite: 6,
  competition: 8,
  link: 10,
  recovery: 20,
  inviteToken: 26,
  competitionToken: 28,
} as const;

export const isForCompetition = ({ length }: string): boolean =>
  length === CODE_LENGTH.competition || length === CODE_LENGTH.competitionToken;

/** Hex digits in the key after a link's `#`: 160 bits. */
export const SEAT_KEY_LENGTH = 40;
