import type { DailyBoard } from '../../../shared-sim/internal.ts';
import { isDiskFull } from '../../core/db/errors.ts';
import type { Queries } from '../../core/db/queries.ts';
import type { RankingContext } from '../referees.ts';

type Board = Pick<DailyBoard, 'setup' | 'par'>;

async function findBoard(queries: Queries, day: number): Promise<Board | null> {
  const kept = await queries.dailyBoard.findUnique({ where: { day } });
  return kept && { setup: JSON.parse(kept.setup), par: kept.par };
}

/** Kept once any node has made it, since proving a Sunday's takes a tenth of a second. */
export async function boardOf({ prisma, referees }: RankingContext, day: number): Promise<Board> {
  const kept = await findBoard(prisma, day);
  if (kept) return kept;
  return referees.daily.inTurn('boards', async (ask) => {
    const madeMeanwhile = await findBoard(prisma, day);
    if (madeMeanwhile) return madeMeanwhile;
    const { setup, par } = await ask('dailyBoard', day);
    await prisma.dailyBoard
      .createMany({ data: { day, setup: JSON.stringify(setup), par }, skipDuplicates: true })
      .catch((error: unknown) => {
        // The caller only wants to read.
        if (!isDiskFull(error)) throw error;
      });
    return { setup, par };
  });
}
