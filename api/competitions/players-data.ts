// A competition's part in a player's export and deletion.
import type { Context } from '../core/context.ts';
import { Outraced } from '../core/db/errors.ts';
import type { Queries } from '../core/db/queries.ts';
import type { MatchContext } from '../matches/change.ts';
import { endKeys } from '../players/seats/keys.ts';
import { changeCompetition } from './change.ts';
import { membersOf } from './competition.ts';
import { competitionsOf } from './listing.ts';
import { leaveForGood } from './organise.ts';
import { loadCompetition } from './store.ts';
import { viewOf } from './view.ts';

/** The items of a JSON array, one competition at a time. */
export async function* exportCompetitions(context: Context, playerId: string): AsyncGenerator<string> {
  const rows = await context.prisma.$queryRaw<{ id: string }[]>`${competitionsOf(playerId)} ORDER BY id`;
  for (const [index, { id }] of rows.entries()) {
    const view = await viewOf(context, await loadCompetition(context.prisma, id));
    yield `${index > 0 ? ',' : ''}\n${JSON.stringify(view)}`;
  }
}

function findStillIn(queries: Queries, playerId: string): Promise<{ id: string }[]> {
  return queries.$queryRaw`
    SELECT id FROM competitions WHERE organiser_id = ${playerId}::uuid
    UNION SELECT id FROM entrants JOIN competitions ON id = competition_id
      WHERE player_id = ${playerId}::uuid AND NOT withdrawn AND ended_at IS NULL`;
}

/** It comes before their matches are forfeited, or each forfeit would give them a new one. */
export async function leaveCompetitions(context: MatchContext, playerId: string): Promise<void> {
  for (const { id } of await findStillIn(context.prisma, playerId)) {
    const { competition } = await changeCompetition(context, id, (draft) => leaveForGood(draft, playerId));
    const isTheirsAlone =
      !competition.organiser && membersOf(competition).every((each) => each.unclaimed || each.playerId === playerId);
    if (isTheirsAlone && competition.endedAt) await removeCompetitions(context, [id]);
  }
}

/** Under the player's lock. Their results stay, under no name, since the others' tables are made of them. */
export async function forgetInCompetitions(transaction: Queries, playerId: string): Promise<void> {
  if ((await findStillIn(transaction, playerId)).length > 0) throw new Outraced();
  await transaction.$executeRaw`
    UPDATE competitions SET former_organisers = array_remove(former_organisers, ${playerId}::uuid)
    WHERE former_organisers @> ARRAY[${playerId}::uuid]`;
  await transaction.fixture.updateMany({ where: { awardedBy: playerId }, data: { reason: null, awardedBy: null } });
}

/** With their members' links. */
export async function removeCompetitions({ prisma }: Context, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await prisma.$transaction(async (transaction) => {
    await transaction.competition.deleteMany({ where: { id: { in: ids } } });
    await transaction.seatLink.deleteMany({ where: { opponentId: { in: ids } } });
    await endKeys(transaction, { scopeId: { in: ids } });
  });
}
