import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

const PROGRAMS = {
  chromium: {
    names: ['chromium', 'chromium-browser', 'google-chrome'],
    places: [
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    ],
    install: 'apt-get install chromium',
  },
  postgres: {
    names: ['postgres'],
    places: (existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : []).map((version) =>
      join(DEBIAN_POSTGRES, version, 'bin/postgres'),
    ),
    install: 'apt-get install postgresql',
  },
  pgbouncer: { names: ['pgbouncer'], places: ['/usr/sbin/pgbouncer'], install: 'apt-get install pgbouncer' },
  turnserver: { names: ['turnserver'], places: [], install: 'apt-get install coturn' },
  caddy: { names: ['caddy'], places: [], install: 'apt-get install caddy' },
  mmdebstrap: { names: ['mmdebstrap'], places: [], install: 'apt-get install mmdebstrap' },
  nspawn: { names: ['systemd-nspawn'], places: [], install: 'apt-get install systemd-container' },
  nft: { names: ['nft'], places: ['/usr/sbin/nft'], install: 'apt-get install nftables iproute2' },
  podman: { names: ['podman'], places: [], install: 'apt-get install podman runc' },
  firefox: { names: ['firefox-esr', 'firefox'], places: [], install: 'apt-get install firefox-esr' },
  webkit: { names: ['WebKitWebDriver'], places: [], install: 'apt-get install webkit2gtk-driver' },
  xvfb: { names: ['Xvfb'], places: [], install: 'apt-get install xvfb' },
  openssl: { names: ['openssl'], places: [], install: 'apt-get install openssl' },
  jsc: { names: ['jsc'], places: [], install: 'apt-get install libjavascriptcoregtk-4.0-bin' },
  js102: { names: ['js102'], places: [], install: 'apt-get install libmozjs-102-dev' },
  curl: { names: ['curl'], places: [], install: 'apt-get install curl' },
};

export type Program = keyof typeof PROGRAMS;

const onPath = (names: string[]): string[] =>
  (process.env.PATH ?? '').split(delimiter).flatMap((dir) => names.map((name) => join(dir, name)));

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Chromium with no windows round its pages, which opens a device for far less. Nothing is skipped without it. */
export const headlessShell = (): string | undefined =>
  process.env.CHROMIUM_PATH === undefined ? onPath(['chromium-headless-shell']).find(canRun) : undefined;

const settingFor = (program: Program): string => `${program.toUpperCase()}_PATH`;

function find(program: Program): string | undefined {
  const chosen = process.env[settingFor(program)];
  if (chosen !== undefined) return canRun(chosen) ? chosen : undefined;
  const { names, places } = PROGRAMS[program];
  return [...onPath(names), ...places].find(canRun);
}

const advice = (program: Program): string =>
  `${program} was not found. Get it with "${PROGRAMS[program].install}", or set ${settingFor(program)}.`;

/** A program's path, or undefined so that its tests are skipped. In CI nothing may be skipped, so there it throws. */
export function need(program: Program): string | undefined {
  const path = find(program);
  if (!path && process.env.CI) throw new Error(advice(program));
  return path;
}

const ONLY_FOR_SLOW_TESTS: Program[] = ['caddy', 'turnserver', 'mmdebstrap', 'nspawn', 'nft', 'podman'];

/** One line for each program that is missing, saying how to get it. */
export function missingPrograms(): string[] {
  return (Object.keys(PROGRAMS) as Program[])
    .filter((program) => !find(program) && (process.env.SLOW_TESTS || !ONLY_FOR_SLOW_TESTS.includes(program)))
    .map(advice);
}
