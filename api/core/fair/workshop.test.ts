import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../harness/storage.ts';
import { limit } from '../limits.ts';
import { Workshop } from './workshop.ts';

function open(terms = {}) {
  const program = join(scratchFolder(), 'program.cjs');
  writeFileSync(
    program,
    "process.on('message', ({ name }) => (name === 'crash' ? process.exit(3) : process.send({ result: process.pid })));",
  );
  const workshop = new Workshop(pino({ level: 'silent' }), {
    program,
    longestMs: 60_000,
    idleMs: 60_000,
    mostWaiting: 'winsWaiting',
    ...terms,
  });
  onTestFinished(() => workshop.stop());
  return workshop;
}

const pidOf = (workshop) => workshop.inTurn('anyone', (ask) => ask('pid'));

test('callers take turns, and only the one who has too many waiting is refused', async () => {
  const before = { ...limit };
  onTestFinished(() => void Object.assign(limit, before));
  Object.assign(limit, { winsWaiting: 5, winsWaitingEach: 3 });
  const workshop = open({ mostWaitingEach: 'winsWaitingEach' });
  const served = [];
  const sent = [...'aaaaabcd'].map((caller) =>
    workshop
      .inTurn(caller, async () => served.push(caller) && 'done')
      .catch((problem) => `${problem.code}:${problem.toJSON().limit}`),
  );
  expect((await Promise.all(sent)).join(' ')).toBe(
    'done done done done rate_limited:winsWaitingEach done done overloaded:winsWaiting',
  );
  expect(served.join('')).toBe('aabcaa');
});

test('one process does job after job, and a crash loses only its own', async () => {
  const workshop = open();
  const first = await pidOf(workshop);
  expect(await pidOf(workshop)).toBe(first);
  const [crashed, next] = [workshop.inTurn('anyone', (ask) => ask('crash')), pidOf(workshop)];
  await expect(crashed).rejects.toThrow('ended with 3');
  expect(await next).not.toBe(first);
});

test('the process is gone once it has been idle', async () => {
  const pid = await pidOf(open({ idleMs: 1 }));
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), 20_000);
});
