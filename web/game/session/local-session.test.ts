import { effect } from '@preact/signals';
import { expect, test, vi } from 'vitest';
import { chooseAction, computerSeed } from '../../../shared-sim/internal.ts';
import { matchOf, shotIn, TAP } from '../../testing/matches.ts';
import { LocalSession } from './local-session.ts';

const seats = (count) => Array.from({ length: count }, (_, seat) => ({ name: `Seat ${seat}` }));
const computerAt = (taken, wait = async () => {}) => ({
  level: 'easy',
  seats: taken,
  choose: vi.fn(async (...question) => chooseAction(...question)),
  wait,
});
const tap = (session) => session.act(shotIn(session.timeline.latest.value, TAP));
const showAll = ({ timeline }) => timeline.finish(timeline.queue.value.at(-1));
const pendingWorkDone = () => new Promise((resolve) => setImmediate(resolve));

test('an action is reported before it is shown, and one out of turn changes nothing', () => {
  const onChange = vi.fn();
  const session = new LocalSession({ start: matchOf(), seats: seats(2), onChange });
  session.act({ type: 'shot', seat: 1, ...TAP });
  expect(onChange).not.toHaveBeenCalled();
  tap(session);
  expect(onChange.mock.calls[0][1].seq).toBe(1);
  expect(session.timeline.shown.value.seq).toBe(0);
});

test('undo takes back one action at a time, down to the rack', () => {
  const start = matchOf({ seats: 4 });
  const onChange = vi.fn();
  const session = new LocalSession({ start, seats: seats(4), undoable: true, onChange });
  tap(session);
  tap(session);
  session.undo.run();
  expect(session.timeline.shown.value).toMatchObject({ seq: 1, turn: 1 });
  session.undo.run();
  expect(onChange).toHaveBeenLastCalledWith([], start);
  expect(session.undo.available.value).toBe(false);
});

test('the computer thinks during your shot, then places, aims and plays the choice that the server expects', async () => {
  const computer = computerAt([1]);
  const session = new LocalSession({ start: matchOf(), seats: seats(2), computer });
  const aims = [];
  effect(() => void aims.push(session.aim.value));
  const stop = session.run();
  tap(session);
  const asked = session.timeline.latest.value;
  await pendingWorkDone();
  expect(computer.choose).toHaveBeenCalledOnce();
  expect(aims).toEqual([null]);

  showAll(session);
  await pendingWorkDone();
  stop();
  const { type, ...aim } = chooseAction(asked, 'easy', computerSeed(asked));
  expect(session.timeline.queue.value.map((step) => step.action)).toEqual([{ type, ...aim }]);
  expect(aims).toEqual([null, { ...aim, power: 0 }, aim, null]);
});

test('in doubles the computer plays your partner and both rivals, and then waits for you', async () => {
  const session = new LocalSession({ start: matchOf({ seats: 4 }), seats: seats(4), computer: computerAt([1, 2, 3]) });
  const stop = session.run();
  const acted = new Set();
  tap(session);
  while (!session.timeline.settled.value) {
    acted.add(session.timeline.queue.value[0].action.seat);
    showAll(session);
    await pendingWorkDone();
  }
  stop();
  expect([...acted]).toEqual([0, 1, 2, 3]);
  expect(session.controlled.value).toEqual([session.timeline.latest.value.turn]);
});

test.each([
  ['the screen is left', (_session, stop) => stop()],
  ['you resign', (session) => session.act({ type: 'forfeit', seat: 0, reason: 'resigned' })],
])('the computer does not shoot if %s while it aims', async (_, interrupt) => {
  const waiting = [];
  const computer = computerAt([1], () => new Promise((resolve) => waiting.push(resolve)));
  const onChange = vi.fn();
  const session = new LocalSession({ start: matchOf(), seats: seats(2), computer, onChange });
  const stop = session.run();
  const endPause = async () => {
    waiting.shift()();
    await pendingWorkDone();
  };
  tap(session);
  showAll(session);
  await endPause();
  expect(session.aim.value).not.toBeNull();

  interrupt(session, stop);
  while (waiting.length > 0) await endPause();
  expect(session.aim.value).toBeNull();
  expect(onChange.mock.lastCall[0].map(({ action }) => action.seat)).not.toContain(1);
});

test('the computer is asked under the version that the game names', () => {
  const computer = { ...computerAt([0]), version: 7, choose: vi.fn(() => new Promise(() => {})) };
  new LocalSession({ start: matchOf(), seats: seats(2), computer }).run()();
  expect(computer.choose.mock.lastCall[3]).toBe(7);
});
