// What every notification holds, and what each kind must say about itself.
import type { notificationText } from '../../core/text/notifications.ts';
import type { StoredMatch, StoredSeat } from '../../matches/stored-match.ts';
import type { NotificationSwitch } from '../../players/schemas.ts';

/**
 * Jobs hold this, so changing it takes a migration. It has ids and never names or text: those are read when it is
 * sent, so that nothing which has been changed or deleted since is kept or sent.
 */
export type Envelope = {
  /** Who is told. */
  playerId: string;
  /** The player whom it is about: who acted, a fixture's opponent, or the champion. */
  who?: string | null;
  /** The other of `who`'s pair. */
  partner?: string;
  matchId: string | null;
  /** When the reader's time runs out, in milliseconds. */
  deadline?: number | null;
  /** The host app's own JSON. */
  metadata?: string | null;
  /** The match as it then stood. `players` are by seat. */
  match?: { seq: number; players: (string | null)[]; result: StoredMatch['state']['result'] };
  /** `winner` is the fixture's, or with none, the competition's. `entrant` is the reader's, or else their own id is. */
  competition?: { id: string; round: number | null; winner: string | null; entrant?: string };
};

export type Words = { title: string; body: string };

/** The parts that a kind's words are made of, in the reader's language. */
export type Parts = {
  language: string;
  say: ReturnType<typeof notificationText>;
  /** Of `who` and any partner, fit to go inside a sentence. */
  name: string;
  /** As it was typed. Pass it through `named` to put it inside a sentence. */
  nameOf(playerId?: string | null): string;
  competitionName: string | undefined;
  /** Until `deadline`, unrounded. */
  hoursLeft: number;
};

/** The match that a notification tells of, as it stands when the notification is about to be sent. */
type Present = { match: StoredMatch; seat: StoredSeat; seq: number; isWaiting: boolean; ageMs: number };

export type Kind<Details> = {
  /** The switch in Settings that turns it off. `seat` and `test` have none. With null only host apps hear of it. */
  mutedBy: NotificationSwitch | 'seat' | 'test' | null;
  words(parts: Parts, notification: Envelope & Details): Words;
  /** Whether the match has moved on so far that an alert would mislead, or replace a newer one on the device. */
  isStale?(present: Present): boolean;
  /** It comes through quiet hours that would leave too little time before its `deadline`. */
  isWarning?: true;
  /** The player has just asked for it, so nothing holds it back. */
  isAskedFor?: true;
  /** It leads to the competition's page, even if it has a match. */
  opensCompetition?: true;
};

/** `Details` is what this kind holds beyond the envelope. The compiler asks for it wherever one is made. */
export const defineKind = <Details = unknown>(kind: Kind<Details>): Kind<Details> => kind;
