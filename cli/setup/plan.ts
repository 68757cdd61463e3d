// What setup will do, worked out before it changes any file.
import { pino } from 'pino';
import { siteOf } from '../../api/admin/backup/dump.ts';
import { connectToServer } from '../../api/core/db/postgres.ts';
import { parseSettings, type Settings } from '../../api/core/settings.ts';
import { SetupError } from '../../api/core/setup-error.ts';
import { newDatabaseUrl } from '../machine/postgres.ts';
import { readValues, SETTINGS_FILE, type Values } from '../machine/settings-file.ts';
import { holdsSite, type OldSite, readOldSite } from './adopt.ts';
import { checkDomain } from './domain.ts';
import { checkCaddy } from './https.ts';
import { firstFreePort, requirePorts } from './ports.ts';
import { checkRelay, hasForeignRelay, relaySettings } from './relay.ts';
import { checkBackupFolder } from './service.ts';

export type Plan = { values: Values; settings: Settings; outside?: string; old?: OldSite };

const NO_SUCH_TABLE = '42P01';

/** Undefined if it has no players. */
export async function presentSite(url: string): Promise<string | undefined> {
  const connection = await connectToServer(url, pino({ level: 'silent' }));
  return siteOf(connection.pool)
    .catch((error) => (error.code === NO_SUCH_TABLE ? undefined : Promise.reject(error)))
    .finally(connection.close);
}

async function siteToAdopt(named: string | undefined, { DATABASE_URL }: Values): Promise<OldSite | undefined> {
  if (!named && !holdsSite('.')) return undefined;
  // The database may not be there yet. It is asked again before anything goes into it.
  const present = DATABASE_URL && (await presentSite(DATABASE_URL).catch(() => undefined));
  if (!present) return readOldSite(named ?? '.');
  if (named && (await readOldSite(named)).site !== present) {
    throw new SetupError(
      `This machine's site has players of its own, so nothing was changed. To replace it, run "npx carrom backup FILE" in ${named}, and then "carrom restore FILE".`,
    );
  }
  console.log('The site has its players already, so the old folder was not read in again.');
  return undefined;
}

export async function makePlan(domain: string, ownCa: boolean, adopt?: string): Promise<Plan> {
  const [present, url] = [readValues(), `https://${domain}`];
  if (present.PUBLIC_URL && present.PUBLIC_URL !== url) {
    throw new SetupError(
      `This machine is already the site ${present.PUBLIC_URL}, and each player's sign-in belongs to that address. To move it all the same, delete the lines PUBLIC_URL and ICE_SERVERS from ${SETTINGS_FILE}, and run this again.`,
    );
  }
  checkCaddy(domain);
  const outside = await checkDomain(domain, ownCa);
  const old = await siteToAdopt(adopt, present);
  checkRelay({ ...old?.values, ...present });

  const values: Values = {
    PUBLIC_URL: url,
    HOST: '127.0.0.1',
    PORT: String(firstFreePort(3000)),
    TRUST_PROXY: '1',
    DATABASE_URL: present.DATABASE_URL ?? newDatabaseUrl(),
    BACKUP_DIR: '/var/backups/carrom',
    ...old?.values,
    ...(!hasForeignRelay() && relaySettings(domain)),
    ...present,
  };
  const settings = parseSettings(values);
  requirePorts('carrom', [`TCP ${settings.PORT}`]);
  checkBackupFolder(settings.BACKUP_DIR);
  return { values, settings, outside, old };
}
