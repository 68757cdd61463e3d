import type { PrismaClient } from '../core/db/generated/client.ts';
import { Problem } from '../core/problems.ts';
import { lockCaller } from '../players/lock.ts';
import type { RankingContext } from './referees.ts';
import type { ComputerWin } from './schemas.ts';

type Counted = { level: string; seed: number };

function addWin(prisma: PrismaClient, playerId: string, { level, seed }: Counted): Promise<boolean> {
  return prisma.$transaction(async (transaction) => {
    await lockCaller(transaction, playerId);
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

/** Counts a win once the server has replayed it. False if a match with that seed and level was counted before. */
export async function countWin(
  { prisma, referees }: RankingContext,
  playerId: string,
  win: ComputerWin,
): Promise<boolean> {
  const where = { level: win.level, seed: win.record.setup.seed };
  const isCounted = async (): Promise<boolean> => (await prisma.computerWin.count({ where })) > 0;
  if (await isCounted()) return false;
  return referees.wins.inTurn(playerId, async (ask) => {
    if (await isCounted()) return false;
    const fault = await ask('faultInWin', win);
    if (fault) throw new Problem('record_refused', fault);
    return addWin(prisma, playerId, where);
  });
}
