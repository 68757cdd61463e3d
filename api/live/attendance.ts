import type { Queries } from '../core/db/queries.ts';
import { changeMatch } from '../matches/change.ts';
import { awaitsPlayers, takeAttendance } from '../matches/clocks.ts';
import type { StoredMatch } from '../matches/stored-match.ts';
import { findCutOffSeats } from '../players/blocks.ts';
import type { Broadcast } from './broadcasts.ts';
import { listAttendees, presentSeats } from './presence.ts';
import type { LiveContext } from './rooms.ts';

/** The seats that have a block with whoever calls them. In a fixture, absence costs the match, so all are called. */
async function findUnwilling(queries: Queries, { id, seats }: StoredMatch, present: number[]): Promise<number[]> {
  if (present.length === 0) return [];
  const unwilling = await findCutOffSeats(queries, seats[present[0]], seats);
  return unwilling.length > 0 && (await queries.fixture.count({ where: { matchId: id } })) > 0 ? [] : unwilling;
}

/** Call it whenever a player may have come to the board: a live match's clock may be waiting for them. */
export async function seeWhoIsHere(
  context: LiveContext,
  matchId: string,
  onTheirWay: number | null = null,
): Promise<StoredMatch> {
  const { match } = await changeMatch(context, matchId, async (change) => {
    if (!awaitsPlayers(change.match)) return;
    await context.rooms.forgetDeparted();
    const present = presentSeats(await listAttendees(context.prisma, matchId));
    const unwilling = await findUnwilling(context.prisma, change.match, present);
    takeAttendance(change, present, onTheirWay === null ? unwilling : [...unwilling, onTheirWay]);
  });
  return match;
}

/** When a match starts, its players may be here already, and then nobody arrives. */
export function hearOfStart(context: LiveContext, broadcast: Broadcast): void {
  if (broadcast.kind !== 'started' || !context.rooms.has(broadcast.matchId)) return;
  seeWhoIsHere(context, broadcast.matchId, broadcast.by).catch((err) =>
    context.log.warn({ err }, 'could not see who is here'),
  );
}
