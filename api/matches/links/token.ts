// The keyless part of a link: one match, as of one action, from one seat.
import type { Context } from '../../core/context.ts';
import { seal, unseal } from '../../core/seal.ts';
import type { StoredMatch, StoredSeat } from '../stored-match.ts';

/** Sent links hold a kind's place in this list, so add only to its end. */
const KINDS = ['turn', 'challenge'] as const;

/** A `challenge` is a turn link to someone who had yet to accept. */
export type Moment = { matchId: string; seq: number; seat: number; kind: (typeof KINDS)[number] };

/** A picture's token opens no page, so that passing a picture on gives away no names. */
const USES = ['page', 'picture'] as const;
export type Use = (typeof USES)[number];

type Sealer = Pick<Context, 'linkSecret'>;

const BYTES = 24;

export function tokenOf({ linkSecret }: Sealer, { matchId, seq, seat, kind }: Moment, use: Use = 'page'): string {
  const bytes = Buffer.alloc(BYTES);
  bytes.write(matchId.replaceAll('-', ''), 'hex');
  bytes.writeUInt32BE(seq, 16);
  bytes.set([seat, KINDS.indexOf(kind), USES.indexOf(use)], 20);
  return seal(linkSecret, bytes);
}

export function readToken({ linkSecret }: Sealer, token: string, use: Use = 'page'): Moment | null {
  const bytes = unseal(linkSecret, token);
  if (bytes?.length !== BYTES || USES[bytes[22]] !== use) return null;
  const matchId = bytes.toString('hex', 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  return { matchId, seq: bytes.readUInt32BE(16), seat: bytes[20], kind: KINDS[bytes[21]] };
}

/** The match as it now stands, for the player at `reader`. */
export function momentOf({ id, seq }: StoredMatch, reader: StoredSeat): Moment {
  return { matchId: id, seq, seat: reader.seat, kind: reader.pending ? 'challenge' : 'turn' };
}

export const turnPath = (sealer: Sealer, moment: Moment): string => `/t/${tokenOf(sealer, moment)}`;

/** The board as a JPEG that needs no session. */
export const picturePath = (sealer: Sealer, moment: Moment): string =>
  `/pictures/turn-${tokenOf(sealer, { ...moment, kind: 'turn' }, 'picture')}.jpg`;
