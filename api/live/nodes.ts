// These times are the database's own, so that nodes whose clocks disagree still agree on them.
import type { Context } from '../core/context.ts';
import { removeNodesAttendees } from './presence.ts';

const PRESUMED_DEAD = '10 seconds';

/** Forgets the nodes that have stopped beating, and with them the people on their sockets. */
export async function buryDeadNodes({ prisma }: Context): Promise<void> {
  const dead = await prisma.$queryRaw<{ id: string }[]>`
    SELECT id FROM nodes WHERE seen_at NOT BETWEEN now() - ${PRESUMED_DEAD}::interval AND now() + ${PRESUMED_DEAD}::interval`;
  const ids = dead.map(({ id }) => id);
  if (ids.length > 0) await forgetNodes(prisma, ids);
}

export async function forgetNodes(prisma: Context['prisma'], ids: string[]): Promise<void> {
  await removeNodesAttendees(prisma, ids);
  await prisma.node.deleteMany({ where: { id: { in: ids } } });
}
