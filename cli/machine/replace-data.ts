// A restore over a running site. The backup goes into a new database, which takes the old one's place only if it is whole.
import { backupFolder, storeBackup } from '../../api/admin/backup/folder.ts';
import type { Settings } from '../../api/core/settings.ts';
import { runTask } from '../../api/server/control.ts';
import { createLog } from '../../api/server/log.ts';
import { createDatabase, OURS, psql } from '../machine/postgres.ts';
import { requireRoot, run, start } from '../machine/system.ts';

const NEXT = `${OURS}_next`;

/** Undefined if it was never used. Throws if this release cannot read it, as when it is damaged, or a later release has migrated it. */
async function setAside(settings: Settings): Promise<string | undefined> {
  if (!psql(`\\connect ${OURS}\nSELECT 1 FROM pg_tables WHERE schemaname = 'public'`)) return undefined;
  const folder = backupFolder(settings);
  if (!folder) throw new Error('BACKUP_DIR is off.');
  const parts = runTask(settings, createLog(settings), 'backup');
  return (await storeBackup(folder, { kind: 'restore', at: new Date() }, parts)).path;
}

async function swap(settings: Settings): Promise<void> {
  const aside = `${OURS}_${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}`;
  const saved = await setAside(settings).catch((error: Error) => error);
  psql(`
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '${OURS}';
    BEGIN;
    ALTER DATABASE ${OURS} RENAME TO ${aside};
    ALTER DATABASE ${NEXT} RENAME TO ${OURS};
    COMMIT;`);
  if (saved instanceof Error) {
    console.log(`The data that was here could not be written to a file. (${saved.message})`);
    console.log(`It is set aside as a PostgreSQL database. To delete it: runuser -u postgres -- dropdb ${aside}`);
  } else {
    psql(`DROP DATABASE ${aside}`);
    if (saved) console.log(`The data that was here is set aside in ${saved}`);
  }
}

/** `fill` is given the settings of an empty database. The site plays on until it has finished. */
export async function replaceData(settings: Settings, fill: (empty: Settings) => Promise<unknown>): Promise<void> {
  requireRoot();
  const url = Object.assign(new URL(settings.DATABASE_URL as string), { pathname: NEXT });
  psql(`DROP DATABASE IF EXISTS ${NEXT}`);
  createDatabase(NEXT);
  try {
    await fill({ ...settings, DATABASE_URL: url.href });
    // A window that closes now must not leave the site stopped.
    for (const signal of ['SIGHUP', 'SIGINT']) process.on(signal, () => {});
    run(['systemctl', 'stop', 'carrom']);
    await swap(settings).finally(() => start('carrom', 'start'));
  } finally {
    psql(`DROP DATABASE IF EXISTS ${NEXT}`);
  }
}
