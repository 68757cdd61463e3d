import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { packageFile } from '../../api/core/package.ts';
import { SETTING_NAMES } from '../../api/core/settings.ts';
import { isSupportedNode, SUPPORTED_NODE } from '../node-version.mjs';
import { readEnvFile } from './env-file.ts';
import { loadSettings } from './load.ts';
import { settingMeantBy } from './near-miss.ts';

const folder = mkdtempSync(join(tmpdir(), 'carrom-env-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content) {
  writeFileSync(join(folder, '.env'), content);
  return readEnvFile(join(folder, '.env')).values;
}

function load(content, environment = {}) {
  writeFileSync(join(folder, '.env'), content);
  return loadSettings({ ...environment }, join(folder, '.env'));
}

const CLEAN = 'PORT=80\nDATA_DIR=C:\\new data\\कैरम\n';

test.for([
  ['clean', CLEAN],
  ['with a byte order mark', `\ufeff${CLEAN}`],
  ['with Windows line ends', CLEAN.replaceAll('\n', '\r\n')],
  ['with old Mac line ends', CLEAN.replaceAll('\n', '\r')],
  ['with indented comments', CLEAN.replace(/^(?=.)/gm, "  # HOST isn't set\n")],
  ['with lines of spaces', CLEAN.replaceAll('\n', '\n  \n')],
  ['with export, spaces, quotes and a comment', "export PORT = 80  # not HOST\n\tDATA_DIR='C:\\new data\\कैरम'"],
])('a .env that is %s gives every setting', ([, content]) => {
  expect(read(content)).toEqual({ PORT: '80', DATA_DIR: 'C:\\new data\\कैरम' });
});

test.for([
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['UTF-16 with no mark', Buffer.from('PORT=80', 'utf16le')],
  ['Windows-1252', Buffer.from('DATA_DIR=café', 'latin1')],
])('one in %s is refused by name', ([, bytes]) => {
  expect(() => read(bytes)).toThrow(/\.env is not UTF-8 text/);
});

test.for(['PORT 80', 'set PORT=80', '$env:PORT=80'])('the line %s is refused, not passed over', (line) => {
  expect(() => read(`HOST=::1\n${line}`)).toThrow(/^The line for PORT in .* cannot be read/);
});

test('one that Notepad has named .env.txt is refused, unless the real one is there too', () => {
  const path = join(folder, 'saved.env');
  writeFileSync(`${path}.txt`, 'PORT=80');
  expect(() => readEnvFile(path)).toThrow(/saved\.env\.txt.* Rename it/);
  writeFileSync(path, 'PORT=81');
  expect(readEnvFile(path).values).toEqual({ PORT: '81' });
});

test('no file is no settings, and a folder is refused', () => {
  expect(readEnvFile(join(folder, 'none')).values).toEqual({});
  expect(() => readEnvFile(folder)).toThrow('Cannot read');
});

const POSTGRES = 'postgres://carrom:hunter2@127.0.0.1/carrom';

test.for([
  ['DATABSE_URL', POSTGRES, 'DATABASE_URL'],
  ['DATABASE_URI', POSTGRES, 'DATABASE_URL'],
  ['DATBSE_URL', POSTGRES, 'DATABASE_URL'],
  ['ATABASE_URL', POSTGRES, 'DATABASE_URL'],
  ['OPEN_SIGNUP', 'off', 'OPEN_SIGN_UP'],
  ['open_sign_up', 'off', 'OPEN_SIGN_UP'],
  ['OPEN SIGN-UP', 'off', 'OPEN_SIGN_UP'],
  ['OPEN_SIGNUPS', 'false', 'OPEN_SIGN_UP'],
  ['MESSAGE', 'off', 'MESSAGES'],
  ['DATADIR', '/srv/carrom', 'DATA_DIR'],
  ['DATA_DRI', '/srv/carrom', 'DATA_DIR'],
  ['PUBLIC_ULR', 'carrom.example', 'PUBLIC_URL'],
  ['CORS_ORIGIN', 'https://a.example', 'CORS_ORIGINS'],
  ['HSOT', '127.0.0.1', 'HOST'],
])('%s is refused by name, in the file and in the environment', ([name, value, meant]) => {
  const refusal = new RegExp(`^${name} in .* is not a setting. Did you mean ${meant}\\?`);
  expect(() => load(`${name}=${value}`)).toThrow(refusal);
  expect(() => load('', { [name]: value })).toThrow(refusal);
  expect(() => load(`${name}=${value}`)).not.toThrow('hunter2');
});

test('any letter of a longer name that is dropped, doubled or swapped is caught', () => {
  for (const name of SETTING_NAMES.filter(({ length }) => length > 4)) {
    for (let at = 0; at < name.length - 1; at++) {
      const [before, letter, next, rest] = [name.slice(0, at), name[at], name[at + 1], name.slice(at + 2)];
      const slips = [next, letter + letter + next, next + letter].map((middle) => before + middle + rest);
      for (const slip of slips.filter((each) => each !== name && each !== 'LOGLEVEL'))
        expect(settingMeantBy(slip, 'x'), slip).toBe(name);
    }
  }
});

test("other programs' settings are welcome in both", () => {
  const theirs = {
    ...Object.fromEntries(
      `HOSTNAME HOSTS HOSTTYPE HOME POST SORT PORTS PGPORT PGHOST PGDATA DOMAIN POSTGRES_PASSWORD DATA_DIRS BACKUP_DIRS XDG_DATA_DIRS
       XDG_DATA_HOME LC_MESSAGES MESSAGE FILE_NAME SITE_CONTENT WEBSITE_SITE_NAME DATABASE_SSL DATABASE_USER PUBLIC_KEY
       PUBLIC_DIR SERVICE_NAME K_SERVICE DYNO FLY_APP_NAME RAILWAY_PUBLIC_DOMAIN LOGNAME LOG_FILE npm_config_loglevel`
        .split(/\s+/)
        .map((name) => [name, 'theirs']),
    ),
    LOGLEVEL: 'info',
    RATE_LIMIT: '100',
    DEVICE_KEY: 'k'.repeat(32),
    EMAIL_FROM: 'me@a.example',
    REDIRECT_URL: 'https://a.example',
    RENDER_EXTERNAL_URL: 'https://a.example',
    DATABASE_URI: 'mongodb://127.0.0.1/theirs',
    DATABASE_PUBLIC_URL: POSTGRES,
    DATABASE_URL_UNPOOLED: POSTGRES,
    CARROM_PORT: 'tcp://127.0.0.1:3000',
    THEIR_SECRET: 'a#b$(c)',
  };
  const lines = Object.entries(theirs).map(([name, value]) => `${name}=${value}`);
  expect(load(lines.join('\n'), theirs)).toEqual(load(''));
});

test('a look-alike may stay once ours is given too, but not our own name spelt another way', () => {
  expect(load('DATABASE_URL=', { DATABASE_URI: POSTGRES }).DATABASE_URL).toBeUndefined();
  expect(load(`DATABASE_URI=${POSTGRES}2\nDATABASE_URL=${POSTGRES}`).DATABASE_URL).toBe(POSTGRES);
  expect(() => load(`DATABSE_URL=${POSTGRES}\nDATABASE_URL=`)).toThrow('Did you mean');
  expect(() => load('OPEN_SIGN_UP=on\nOPEN_SIGNUP=off')).toThrow('Did you mean');
});

test.for([
  ['SITE_NAME=Club #1', 'has a #'],
  ['SITE_NAME=Club # 1', 'has a #'],
  ['SITE_NAME=#1 Club', 'has a #'],
  ['TURN_SECRET=hunter2#more', 'has a #'],
  [`SERVICE_KEY=${'hunter2'.repeat(5)}#more`, 'has a #'],
  ['PGPASSWORD=hunter2# more', 'has a #'],
  ['DATA_DIR="/srv/carrom', 'has a quote'],
  ['SITE_NAME=“Club”', 'has curly quotes'],
  ['DATA_DIR="C:\\new"', 'has \\n'],
  ['TURN_SECRET=$(openssl rand -hex 16)', 'uses a variable'],
  ['DATA_DIR=/srv/a\nDATA_DIR=/srv/b', 'is there twice'],
])('%j is refused, not misread', ([line, fault]) => {
  expect(() => load(line)).toThrow(`The line for ${line.split('=')[0]} in ${join(folder, '.env')} ${fault}`);
  expect(() => load(line)).not.toThrow('hunter2');
});

test('a # in quotes is kept, and a comment is a comment', () => {
  const lines = `SITE_NAME='Club #1' # ours\nHOST=127.0.0.1   # only the proxy\nPORT=80 #web\nTURN_SECRET='a#$(b)'`;
  expect(load(lines)).toMatchObject({ SITE_NAME: 'Club #1', HOST: '127.0.0.1', PORT: 80, TURN_SECRET: 'a#$(b)' });
});

test('the environment wins over the file, unless it is empty', () => {
  const settings = load(`DATABASE_URL=${POSTGRES}\nPORT=80\nMESSAGES=off`, {
    DATABASE_URL: '',
    PORT: '81',
    MESSAGES: ' ',
  });
  expect(settings).toMatchObject({ DATABASE_URL: POSTGRES, PORT: 81, MESSAGES: false });
});

test('a ~ is the home folder, and what only a shell could fill in is refused', () => {
  expect(load('DATA_DIR=~/carrom').DATA_DIR).toBe(`${homedir()}/carrom`);
  for (const DATA_DIR of ['~asha/carrom', '$HOME/carrom', '%APPDATA%\\carrom', '"/srv/carrom"', POSTGRES]) {
    expect(() => load('', { DATA_DIR })).toThrow('DATA_DIR must be a folder');
  }
});

test('the check at start admits what engines does, which is what Prisma runs on', () => {
  const enginesOf = (path) => JSON.parse(readFileSync(packageFile(path), 'utf8')).engines.node;
  expect(enginesOf('package.json')).toBe(SUPPORTED_NODE);
  expect(enginesOf('node_modules/@prisma/client/package.json')).toBe(`${SUPPORTED_NODE}.0`);
  const versions = ['18.20.0', '20.18.3', '20.19.0', '21.7.3', '22.11.0', '22.12.0', '23.11.0', '24.0.0', '25.1.0'];
  expect(versions.filter(isSupportedNode)).toEqual(['20.19.0', '22.12.0', '24.0.0', '25.1.0']);
});
