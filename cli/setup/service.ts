import { existsSync } from 'node:fs';
import { SetupError } from '../../api/core/setup-error.ts';
import { writeOwn } from '../machine/own-files.ts';
import { run } from '../machine/system.ts';

const BACKUPS_UNIT = '/etc/systemd/system/carrom.service.d/backups.conf';
const JOURNAL = '/etc/systemd/journald.conf.d/carrom.conf';
const JOURNAL_MB = 200;

export function checkBackupFolder(folder?: string | false): void {
  if (folder && /^[^/]|^\/(home|root|tmp|var\/tmp|run)(\/|$)|["\\%]/.test(folder)) {
    throw new SetupError(
      `The service cannot write in ${folder}. Set BACKUP_DIR to a folder such as /mnt/backups/carrom.`,
    );
  }
}

/** The one folder in which the service may write. */
export function allowBackups(folder: string): void {
  if (!existsSync(folder)) run(['install', '--directory', '--owner=carrom', '--group=carrom', '--mode=700', folder]);
  try {
    run(['runuser', '-u', 'carrom', '--', 'test', '-w', folder]);
  } catch {
    throw new SetupError(`The user carrom cannot write in ${folder}. Give it that folder, or set another BACKUP_DIR.`);
  }
  // The dash lets the site start while that disk is away.
  writeOwn(BACKUPS_UNIT, `[Service]\nReadWritePaths="-${folder}"\n`);
  run(['systemctl', 'daemon-reload']);
}

/** All three services log to the journal. A limit that is set already stands, and no log that is there is lost. */
export function boundLogs(): void {
  if (/^\s*SystemMaxUse=/m.test(run(['systemd-analyze', 'cat-config', 'systemd/journald.conf']))) return;
  const used = existsSync('/var/log/journal') ? Number.parseInt(run(['du', '-sm', '/var/log/journal']), 10) : 0;
  writeOwn(JOURNAL, `[Journal]\nSystemMaxUse=${Math.max(JOURNAL_MB, used)}M\n`);
  run(['systemctl', 'restart', 'systemd-journald']);
}
