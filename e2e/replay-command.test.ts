import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const record = readFileSync('shared-sim/match/fixtures/golden/practice.json', 'utf8');

function replayPiped(input, ...flags) {
  const args = ['--import', 'tsx', 'cli/main.ts', 'replay', '-', ...flags];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { input });
  return { status, stdout: String(stdout), stderr: String(stderr) };
}

test('carrom replay draws a shot from a record piped to it in UTF-16', () => {
  expect(replayPiped(Buffer.from(`\uFEFF${record}`, 'utf16le'), '--svg', '2')).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^<svg .*<title>Shot 2,.*<\/svg>\n$/s),
    stderr: '',
  });
});

test('carrom replay exits 1 with one line and no stack trace', () => {
  expect(replayPiped(record.slice(0, 500))).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^standard input: .*cut short.*\n$/),
  });
});
