import { hostname } from 'node:os';
import { ageOf, backupFolder, EMPTY_SITE, listBackups, requireRoomForBackup } from '../../api/admin/backup/folder.ts';
import { DAY, HOUR } from '../../api/core/clock.ts';
import type { Settings } from '../../api/core/settings.ts';
import { type Finding, findingsAbout } from './finding.ts';
import { nearestWritable } from './storage.ts';

const { ok, note, fault } = findingsAbout('Backups');
/** A day, and time for the next to be noticed and taken. */
const OVERDUE_MS = DAY + 2 * HOUR;

function ago(milliseconds: number): string {
  const [unit, size] = milliseconds < 2 * DAY ? (['hour', HOUR] as const) : (['day', DAY] as const);
  const count = Math.floor(milliseconds / size);
  return count === 0 ? 'less than an hour ago' : new Intl.RelativeTimeFormat('en').format(-count, unit);
}

/** The backups' own disk can be lost with the machine. */
export function adviseCopying(settings: Settings): Finding[] {
  const folder = backupFolder(settings);
  if (!folder) return [];
  const host = settings.PUBLIC_URL ? new URL(settings.PUBLIC_URL).hostname : hostname();
  const from = `${process.env.USER ?? 'root'}@${host}:${folder}`;
  return [note(`To keep a copy off this machine, run this on another: scp -rp ${JSON.stringify(from)} carrom-backups`)];
}

export function checkBackups(settings: Settings): Finding[] {
  const folder = backupFolder(settings);
  if (!folder) return [note('None is taken here. Set BACKUP_DIR to a folder, unless you have backups of your own.')];
  const findings: Finding[] = [];
  try {
    const now = new Date();
    const [last] = listBackups(folder).sort((a, b) => ageOf(a, now) - ageOf(b, now));
    const age = last ? ageOf(last, now) : 0;
    const said = `The last${last?.site === EMPTY_SITE ? ', of a site with no players,' : ''} was taken ${ago(age)}: ${last?.path}.`;
    if (!last)
      findings.push(note(`There is none yet in ${folder}. The server takes one when it starts, and then daily.`));
    else if (age < OVERDUE_MS) findings.push(ok(said));
    else findings.push(fault(`${said} The server takes one daily, so see that it runs, and read its log.`));
    requireRoomForBackup(nearestWritable(folder), last?.bytes);
  } catch (error) {
    findings.push(
      fault(`The next cannot be taken: ${(error as Error).message}. Mend that, or set another BACKUP_DIR.`),
    );
  }
  return findings;
}
