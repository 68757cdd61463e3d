import { afterEach, expect, test, vi } from 'vitest';
import { COMPUTER, ENGINE, replay } from '../../../shared-sim/internal.ts';
import { matchOf, playedByComputer, playOut } from '../../testing/matches.ts';
import { stubStorage } from '../../testing/storage.ts';

vi.mock('../../account/place.ts', () => ({ place: 'hosted' }));
afterEach(() => vi.unstubAllGlobals());

async function freshApp(entries?) {
  stubStorage(entries);
  vi.stubGlobal('location', new URL('http://127.0.0.1/'));
  const modules = [
    './games.ts',
    './progress.ts',
    './saved-game.ts',
    './kept-games.ts',
    '../../account/own-account.ts',
    './choices.ts',
  ];
  return Object.assign({}, ...(await Promise.all(modules.map((name) => import(name)))));
}

function finish(app, game, play) {
  const steps = play(matchOf(game.record.setup));
  const { after } = steps.at(-1);
  const count = () => app.countGame(app.withSteps(game, steps, after), steps, after);
  count();
  return { after, count };
}

const resignedBy = (seat) => (start) => playOut(start, () => ({ type: 'forfeit', seat, reason: 'resigned' }));

test('one tap starts the Standard card, on the newest engine, against Medium, and saves it', async () => {
  const app = await freshApp();
  const game = app.startGame('computer');
  expect(game.record.setup).toMatchObject({ rules: 'boards', format: 'best-of-three', seats: 2, engine: ENGINE });
  expect(game.guide).toBe('short');
  expect(game.computer).toEqual({ level: 'medium', adaptive: true });
  expect(app.loadGame('computer')).toEqual(game);
});

test('a remembered choice that the rules do not offer falls back to one that they do', async () => {
  const value = { game: { rules: 'freestyle', format: 'three-games', seats: 3 }, level: 'hard' };
  const app = await freshApp({ 'carrom:choices:computer': JSON.stringify({ version: 1, value }) });
  const game = app.startGame('computer');
  expect(game.record.setup).toMatchObject({ rules: 'freestyle', format: 'one-board', seats: 2 });
  expect(game.computer).toEqual({ level: 'hard', adaptive: false });
});

test('a win is counted once, and kept for the server until it is forgotten', async () => {
  const app = await freshApp();
  finish(app, app.startGame('computer'), resignedBy(1)).count();
  expect(app.progress.value).toMatchObject({ wins: 1, losses: 0 });
  const [win, ...others] = app.ownAccount.outbox.of('win');
  expect(others).toEqual([]);
  expect(replay(win.record)).toMatchObject({ ok: true, match: { result: { winner: 0 } } });
  app.ownAccount.outbox.discard(win);
  expect(app.ownAccount.outbox.of('win')).toEqual([]);
});

test('a loss and a win at doubles count here, but are not kept for the server', async () => {
  const app = await freshApp();
  finish(app, app.startGame('computer'), resignedBy(0));
  app.lastChoices.computer.value = { ...app.lastChoices.computer.value, game: { seats: 4 } };
  finish(app, app.startGame('computer'), resignedBy(1));
  expect(app.progress.value).toMatchObject({ wins: 1, losses: 1 });
  expect(app.ownAccount.outbox.of('win')).toEqual([]);
});

test.each([
  [{ table: 'family' }, 1, 1],
  [{ coins: 5 }, 0, 1],
  [{ headStart: { side: 0, coins: 3 } }, 0, 0],
])('a win at %j is kept for the server %i times, and is %i towards the next level', async (game, kept, run) => {
  const app = await freshApp();
  app.lastChoices.computer.value = { ...app.lastChoices.computer.value, game };
  finish(app, app.startGame('computer'), resignedBy(1));
  expect(app.progress.value).toMatchObject({ wins: 1, run });
  expect(app.ownAccount.outbox.of('win')).toHaveLength(kept);
});

test('practice with a short rack has a best of its own', async () => {
  const app = await freshApp();
  const game = { table: 'family', coins: 3 };
  app.lastChoices.practice.value = { ...app.lastChoices.practice.value, game };
  const { after } = finish(app, app.startGame('practice'), playedByComputer);
  expect(after.setup).toMatchObject({ table: 'family', coins: [3, 3] });
  expect([app.bestWith(app.progress.value, game), app.progress.value.practiceBest]).toEqual([after.points[0], null]);
});

test('practice keeps its score, and neither it nor pass and play is a win', async () => {
  const app = await freshApp();
  const { after } = finish(app, app.startGame('practice'), playedByComputer);
  finish(app, app.startGame('pass'), resignedBy(1));
  expect(app.progress.value).toMatchObject({ practiceBest: after.points[0], wins: 0, losses: 0 });
});

test.each([
  ['newer', { version: 2, value: { shape: 'unknown' } }],
  ['damaged', { version: 1, value: { id: 'x', record: { actions: [] } } }],
  ['damaged', { version: 1, value: 'text' }],
])('a save that is %s is told apart from none', async (slot, stored) => {
  const app = await freshApp({ 'carrom:game:pass': JSON.stringify(stored) });
  expect(app.loadGame('pass')).toBe(slot);
  expect(app.loadGame('practice')).toBeNull();
});

test('a game and its win keep the computer that began them, which for a save that names none is the first', async () => {
  const { computerVersion, ...unnamed } = (await freshApp()).startGame('computer');
  expect(computerVersion).toBe(COMPUTER);
  const app = await freshApp({ 'carrom:game:computer': JSON.stringify({ version: 1, value: unnamed }) });
  finish(app, app.loadGame('computer'), resignedBy(1));
  expect(app.ownAccount.outbox.of('win')).toMatchObject([{ computer: 1 }]);
  const { openGame } = await import('./open-game.ts');
  expect(openGame({ ...unnamed, computerVersion: COMPUTER + 1 })).toMatch(/newer version/);
});

test('finished games make no room by deleting an unfinished one, and the one played longest ago goes first', async () => {
  const app = await freshApp();
  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.UTC(2026, 0, 1));
  const play = (game, closed) => {
    now.mockReturnValue(Date.now() + 1000);
    const steps = resignedBy(0)(matchOf(game.record.setup));
    app.saveGame('pass', { ...app.withSteps(game, steps, steps[0].after), closed });
    return app.loadGame('pass', game.id);
  };
  const start = (length, closed) => Array.from({ length }, () => play(app.startGame('pass'), closed));
  const unfinished = start(app.EARLIER_KEPT.unfinished, false);
  const finished = start(app.EARLIER_KEPT.finished + 2, true);
  expect(app.recentGames('pass')).toEqual([...unfinished, ...finished.slice(1)].reverse());

  const resumed = play(unfinished[0], false);
  start(2, false);
  expect(unfinished.slice(0, 3).map(({ id }) => app.loadGame('pass', id))).toEqual([resumed, null, unfinished[2]]);
  now.mockRestore();
});

test('a game is finished with its last action, and is played again as it was, whatever has been chosen since', async () => {
  const app = await freshApp();
  const { lastChoices } = await import('./choices.ts');
  lastChoices.pass.value = { game: { rules: 'freestyle', seats: 4 }, level: 'adaptive', names: ['Asha'] };
  const game = app.startGame('pass');
  const steps = resignedBy(0)(matchOf(game.record.setup));
  expect(app.withSteps(game, steps, steps[0].after).closed).toBe(true);
  lastChoices.pass.value = { game: {}, level: 'adaptive', names: [] };
  const again = app.startGame('pass', game);
  expect(again).toMatchObject({ names: ['Asha'], closed: false, record: { setup: { rules: 'freestyle', seats: 4 } } });
  expect(again.record.setup.seed).not.toBe(game.record.setup.seed);
});

test('a best is beaten by fewer shots, and not by as many', async () => {
  const { afterPractice, reviveProgress } = await freshApp();
  const first = afterPractice(reviveProgress({}), 20);
  expect([first, ...[19, 20, 21].map((score) => afterPractice(first, score))]).toMatchObject([
    { beatBest: true, practiceBest: 20 },
    { beatBest: true, practiceBest: 19 },
    { beatBest: false, practiceBest: 20 },
    { beatBest: false, practiceBest: 20 },
  ]);
});
