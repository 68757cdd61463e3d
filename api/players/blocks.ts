import type { Prisma } from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';

type Someone = { playerId: string | null };
type CutOff = { ids: string[]; byOwnChoice: boolean };

const idsOf = (others: Someone[]): string[] => others.flatMap((other) => other.playerId ?? []);

/** Picks the players who are not suspended, and have neither blocked this one nor been blocked by them. */
export const reachableBy = (playerId: string): Prisma.PlayerWhereInput => ({
  suspended: false,
  blocks: { none: { blockedId: playerId } },
  blockedBy: { none: { playerId } },
});

/** Those of the others with whom the player has a block, whoever made it. */
export async function findCutOff(queries: Queries, playerId: string, others: Someone[]): Promise<CutOff> {
  const ids = idsOf(others);
  const blocks = await queries.block.findMany({
    where: {
      OR: [
        { playerId, blockedId: { in: ids } },
        { blockedId: playerId, playerId: { in: ids } },
      ],
    },
  });
  return {
    ids: blocks.map((block) => (block.playerId === playerId ? block.blockedId : block.playerId)),
    byOwnChoice: blocks.some((block) => block.playerId === playerId),
  };
}

/** The numbers of the seats whose players have a block with this one. */
export async function findCutOffSeats(
  queries: Queries,
  { playerId }: Someone,
  seats: (Someone & { seat: number })[],
): Promise<number[]> {
  const { ids } = await findCutOff(queries, playerId as string, seats);
  return seats.filter((other) => ids.includes(other.playerId as string)).map(({ seat }) => seat);
}

/**
 * Whether something said to the others should reach them. A player who is blocked must not learn of it, so what they
 * send is taken and goes no further. Only a player who made the block is refused.
 */
export async function isHeard(queries: Queries, playerId: string, others: Someone[]): Promise<boolean> {
  const { ids, byOwnChoice } = await findCutOff(queries, playerId, others);
  if (byOwnChoice) throw new Problem('not_reachable', because('blocked'));
  return ids.length === 0;
}

/** For a new match, which cannot be feigned. A block or a suspension is refused as if the player had left. */
export async function requireReachable(queries: Queries, playerId: string, others: Someone[]): Promise<void> {
  const unreachable = await queries.player.count({ where: { id: { in: idsOf(others) }, NOT: reachableBy(playerId) } });
  if (unreachable > 0) throw new Problem('not_reachable');
}
