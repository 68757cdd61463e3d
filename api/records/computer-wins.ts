import type { Context } from '../context.ts';
import { Problem } from '../http/problems.ts';
import type { ComputerWin } from './schemas.ts';

/** Counts a win once the server has replayed it. False if a match with that seed and level was counted before. */
export async function countWin({ prisma, winChecker }: Context, playerId: string, win: ComputerWin): Promise<boolean> {
  const { level } = win;
  const { seed } = win.record.setup;
  const fault = await winChecker(win);
  if (fault) throw new Problem('record_refused', fault);

  return prisma.$transaction(async (transaction) => {
    const { count } = await transaction.computerWin.createMany({
      data: { level, seed, playerId },
      skipDuplicates: true,
    });
    if (count === 0) return false;
    await transaction.computerTotal.upsert({
      where: { playerId_level: { playerId, level } },
      create: { playerId, level, wins: 1 },
      update: { wins: { increment: 1 } },
    });
    return true;
  });
}
