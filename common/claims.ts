/** Days before a match with no time limit can be claimed, from which both a reminder and the screens warn of it. */
export const CLAIM_WARNING_DAYS = 3;

type Turn<Time> = { claimableAt: Time | null; finishBy?: Time | null };

/** Whether a turn's first limit is the day on which the other side may end the match. */
export const claimComesFirst = <Time extends Date | string>(
  { claimableAt, finishBy }: Turn<Time>,
  seats: number,
): boolean => claimableAt !== null && seats > 1 && !(finishBy && finishBy <= claimableAt);
