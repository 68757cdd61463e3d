import { runTask } from '../api/server/control.ts';
import { createLog } from '../api/server/log.ts';
import { letYoungGenerationGrow } from './memory.ts';
import { createProgress } from './progress.ts';
import { loadSettings } from './settings/load.ts';

export async function auditCommand({ repair = false }: { repair?: boolean }): Promise<number> {
  const settings = loadSettings();
  letYoungGenerationGrow();
  const progress = createProgress('matches');
  const totals = { matches: 0, differing: 0, repaired: 0 };
  try {
    for await (const finding of runTask(settings, createLog(settings), repair ? 'repair' : 'audit')) {
      if (typeof finding === 'number') {
        progress.start(finding);
        continue;
      }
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
  }
  console.log(
    `Matches replayed: ${totals.matches}. Differing: ${totals.differing}.${repair ? ` Repaired: ${totals.repaired}.` : ''}`,
  );
  return totals.differing > totals.repaired ? 1 : 0;
}
