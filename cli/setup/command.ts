import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { backupFolder, EMPTY_SITE, listBackups } from '../../api/admin/backup/folder.ts';
import { SECOND } from '../../api/core/clock.ts';
import { SetupError } from '../../api/core/setup-error.ts';
import { certificateOf } from '../doctor/certificate.ts';
import { detourTo } from '../doctor/router.ts';
import { isOurs, setUpDatabase } from '../machine/postgres.ts';
import { addValues, isPackaged, readValues, SETTINGS_FILE } from '../machine/settings-file.ts';
import { PLAIN_ENV, requireRoot, start } from '../machine/system.ts';
import { qrCode } from '../qr-code.ts';
import { restoreFile } from '../restore.ts';
import { parseDomain } from './domain.ts';
import { AUTHORITY, setUpCaddy } from './https.ts';
import { makePlan, presentSite } from './plan.ts';
import { hasForeignRelay, relayPorts, setUpRelay } from './relay.ts';
import { allowBackups, boundLogs } from './service.ts';

const PATIENCE_MS = 90 * SECOND;

export type SetupOptions = { ownCa?: boolean; adopt?: string };

async function comesTrue(isTrue: () => unknown): Promise<boolean> {
  for (const until = performance.now() + PATIENCE_MS; performance.now() < until; await sleep(SECOND / 2)) {
    if (await isTrue()) return true;
  }
  return false;
}

/** Through the command, as the operator would run it, which finds for itself whether there is now an authority to trust. */
function doctorIsContent(): boolean {
  const trusted = process.env.NODE_EXTRA_CA_CERTS;
  const env = { ...PLAIN_ENV, NODE_EXTRA_CA_CERTS: trusted === AUTHORITY ? undefined : trusted };
  return spawnSync('/usr/bin/carrom', ['doctor'], { env, stdio: 'inherit' }).status === 0;
}

async function farewell(url: string, isWell: boolean, ownCa: boolean): Promise<string> {
  const { port, range } = relayPorts();
  return [
    '',
    isWell ? `Carrom Anytime is at ${url}` : `Once each FAULT above is mended, Carrom Anytime will be at ${url}`,
    await qrCode(url),
    hasForeignRelay()
      ? "Open TCP ports 80 and 443 in any firewall, and your relay's."
      : `Open these ports in any firewall: TCP 80, 443 and ${port}; UDP ${port} and ${range}.`,
    ...(ownCa
      ? [`Each phone must install and trust ${AUTHORITY}. For a public certificate instead, add --no-own-ca.`]
      : []),
    `To change a setting, edit ${SETTINGS_FILE} and run "carrom setup". To read the log, run "journalctl -u carrom".`,
  ].join('\n');
}

export async function setupCommand(typed: string | undefined, options: SetupOptions): Promise<number> {
  if (!isPackaged()) {
    throw new SetupError(
      'This needs the Debian package: run "npm run package:deb", then "apt install ./carrom-anytime_*.deb".',
    );
  }
  requireRoot();
  if (!existsSync('/run/systemd/system')) throw new SetupError('This needs a machine that runs systemd.');
  process.umask(0o022);

  // What is left out stays as it is: a forgotten flag must not cost a site its certificate.
  const { ownCa = existsSync(AUTHORITY), adopt } = options;
  const name = typed ?? readValues().PUBLIC_URL;
  if (name === undefined) throw new SetupError('Give the site its domain, as in: carrom setup carrom.example.com');
  const domain = parseDomain(name, ownCa);

  const { values, settings, outside, old } = await makePlan(domain, ownCa, adopt);
  const folder = backupFolder(settings);
  addValues(values);
  if (isOurs(values.DATABASE_URL)) setUpDatabase(values.DATABASE_URL);
  if (folder) allowBackups(folder);
  boundLogs();
  if (old && (await presentSite(values.DATABASE_URL))) {
    console.log(`The site has its players already, so none were taken from ${old.folder}.`);
  } else if (old) {
    await restoreFile(old.backup, settings);
    console.log(`Took in the site from ${old.folder}, with its settings. That copy is no longer used.`);
  }
  start('carrom', 'restart');
  if (!hasForeignRelay()) setUpRelay(domain, values.TURN_SECRET, outside);
  setUpCaddy(domain, settings.PORT, ownCa);

  const site = (await presentSite(values.DATABASE_URL)) ?? EMPTY_SITE;
  if (site === EMPTY_SITE && !old) {
    console.log('The site has no players yet. To bring in one that ran with "npm start", add --adopt ITS_FOLDER.');
  }
  console.log('Waiting for the certificate and the first backup...');
  const detour = await detourTo(domain);
  // The server takes it, which shows that it can.
  const [isCertified, isBackedUp] = await Promise.all([
    comesTrue(() => certificateOf(values.PUBLIC_URL, detour)),
    comesTrue(() => !folder || listBackups(folder).some((backup) => backup.site === site)),
  ]);
  console.log();
  const isWell = doctorIsContent() && isBackedUp;
  if (!isBackedUp) console.log(`FAULT No backup has come. "journalctl -u carrom" says why.`);
  if (!isCertified) {
    console.log(
      `Caddy has no certificate yet, and keeps trying. The DNS record of ${domain} must lead here, and ports 80 and 443 must be open: "journalctl -u caddy" says more.`,
    );
  }
  console.log(await farewell(values.PUBLIC_URL, isWell, ownCa));
  return isWell ? 0 : 1;
}
