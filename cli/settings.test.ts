import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { packageFile } from '../api/core/package.ts';
import { isSupportedNode, SUPPORTED_NODE } from './node-version.mjs';
import { readEnvFile } from './settings.ts';

const folder = mkdtempSync(join(tmpdir(), 'carrom-env-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content) {
  writeFileSync(join(folder, '.env'), content);
  return readEnvFile(join(folder, '.env'));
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
  expect(readEnvFile(path)).toEqual({ PORT: '81' });
});

test('no file is no settings, and a folder is refused', () => {
  expect(readEnvFile(join(folder, 'none'))).toEqual({});
  expect(() => readEnvFile(folder)).toThrow('Cannot read');
});

test('the check at start admits what engines does, which is what Prisma runs on', () => {
  const enginesOf = (path) => JSON.parse(readFileSync(packageFile(path), 'utf8')).engines.node;
  expect(enginesOf('package.json')).toBe(SUPPORTED_NODE);
  expect(enginesOf('node_modules/@prisma/client/package.json')).toBe(`${SUPPORTED_NODE}.0`);
  const versions = ['18.20.0', '20.18.3', '20.19.0', '21.7.3', '22.11.0', '22.12.0', '23.11.0', '24.0.0', '25.1.0'];
  expect(versions.filter(isSupportedNode)).toEqual(['20.19.0', '22.12.0', '24.0.0', '25.1.0']);
});
