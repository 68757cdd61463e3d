import { openDatabase } from '../api/db/database.ts';
import { auditMatches } from '../api/matches/audit.ts';
import { createLog } from '../api/operations/log.ts';
import { startProgress } from './progress.ts';
import { loadSettings } from './settings.ts';

export async function auditCommand({ repair = false }: { repair?: boolean }): Promise<number> {
  const settings = loadSettings();
  const database = await openDatabase(settings, createLog(settings));
  const progress = startProgress(await database.prisma.match.count(), 'matches');
  const totals = { matches: 0, differing: 0, repaired: 0 };
  try {
    for await (const finding of auditMatches(database.prisma, repair)) {
      totals.matches++;
      progress.advance();
      if (!finding) continue;
      totals.differing++;
      totals.repaired += Number(finding.repaired);
      const advice = finding.where === 'snapshot' ? ' "carrom audit --repair" rebuilds it.' : '';
      console.log(`Match ${finding.matchId}: ${finding.message}${finding.repaired ? ' Rebuilt.' : advice}`);
    }
  } finally {
    progress.stop();
    await database.close();
  }
  console.log(
    `Matches replayed: ${totals.matches}. Differing: ${totals.differing}.${repair ? ` Repaired: ${totals.repaired}.` : ''}`,
  );
  return totals.differing > totals.repaired ? 1 : 0;
}
