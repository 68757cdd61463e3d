import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createReferees } from '../../api/rankings/referees.ts';
import {
  bothShoot,
  caller,
  codeOf,
  playOn,
  sendAction,
  signUp,
  startMatch,
  startQuickMatch,
  viewOf,
} from '../../harness/players.ts';
import { startPushService } from '../../harness/push-service.ts';
import { startServer } from '../../harness/server.ts';
import {
  applyAction,
  chooseAction,
  computerSeed,
  createMatch,
  makeRecord,
  replaySteps,
} from '../../shared-sim/internal.ts';

let server;
let pushService;
beforeAll(async () => {
  pushService = await startPushService();
  server = await startServer({ PUSH_ALLOW_ORIGINS: pushService.origin });
});
afterAll(async () => {
  await server.stop();
  await pushService.stop();
});

const profileOf = async (player) => (await player.get('/api/me').expect(200)).body;
const top = async (player) => (await player.get('/api/top-players').expect(200)).body;

test('a record counts wins, losses, the best streak and the coins potted', async () => {
  const { id, asha, ben, players } = await startMatch(server.url, { format: 'one-board' });
  const { state } = await playOn(players, id);
  const steps = [...replaySteps((await asha.get(`/api/matches/${id}/record`)).body)];
  const potted = steps
    .filter(({ action, outcome }) => action.seat === 0 && !outcome.foul)
    .reduce((sum, step) => sum + step.outcome.own, 0);

  for (const loser of [asha, ben, ben, asha, ben]) {
    const { body } = await asha.post('/api/matches', { opponent: ben.id }).expect(201);
    await ben.post(`/api/matches/${body.id}/acceptance`).expect(200);
    await loser.post(`/api/matches/${body.id}/resignation`).expect(200);
  }
  const first = Number(state.result.winner === 0);
  expect(await profileOf(asha)).toMatchObject({
    record: { wins: 3 + first, losses: 3 - first, streak: 1, bestStreak: 2, coinsPotted: potted },
    rating: null,
  });
});

test('a board that is cleared before the other side has had a shot counts', async () => {
  const { id, asha, ben } = await startMatch(server.url, { format: 'one-board' });
  for (let view = await viewOf(asha, id); !view.state.result; view = await viewOf(asha, id)) {
    const { state } = view;
    const action = state.turn === 0 ? chooseAction(state, 'medium', state.seq) : { type: 'pass', seat: 1 };
    await sendAction([asha, ben][state.turn], id, state, action).expect(201);
  }
  const { wins, losses } = (await profileOf(asha)).record;
  expect(wins + losses).toBe(1);
});

test('only a quick match moves ratings, and a player can opt out of the list', async () => {
  const [winner, loser] = [await signUp(server.url, 'Winner'), await signUp(server.url, 'Loser')];
  await winner.put('/api/quick-match').expect(200);
  const { id, seat } = (await loser.put('/api/quick-match').expect(200)).body.match;
  await bothShoot({ id, players: seat === 0 ? [loser, winner] : [winner, loser] });
  await loser.post(`/api/matches/${id}/resignation`).expect(200);

  const { rating } = await top(winner);
  expect(rating).toMatchObject([
    { name: 'Winner', you: true, matches: 1, rating: (await profileOf(winner)).rating },
    { name: 'Loser', you: false, matches: 1 },
  ]);
  expect([rating[0].rating > 1000, rating[1].rating < 1000]).toEqual([true, true]);

  await winner.patch('/api/me', { listed: false }).expect(200);
  expect((await top(caller(server.url))).rating).toMatchObject([{ name: 'Loser' }]);
});

describe('players who are made only to be beaten', () => {
  const ratingOf = async (player) => (await profileOf(player)).rating;

  /** Each shoots once, and the loser resigns. Returns the winner. */
  async function beat(winner, loser, potted = 0) {
    const table = await startQuickMatch(server.url, [winner, loser ?? (await signUp(server.url, 'Throw-away'))]);
    await bothShoot(table);
    await server.context.prisma.seat.updateMany({
      where: { matchId: table.id, playerId: winner.id },
      data: { potted },
    });
    await table.players
      .find((player) => player !== winner)
      .post(`/api/matches/${table.id}/resignation`)
      .expect(200);
    return winner;
  }

  test('are worth one win in all if they resign at once, and less than a board played out', async () => {
    const farmer = await signUp(server.url, 'Farmer');
    for (let count = 0; count < 15; count++) await beat(farmer);
    expect(await ratingOf(farmer)).toBe(1069);

    const { id, players } = await startQuickMatch(server.url);
    const { state } = await playOn(players, id);
    expect((await top(players[state.result.winner])).rating[0]).toMatchObject({ you: true, rating: 1069 });
  });

  test('are worth no more for having beaten each other first', async () => {
    const [first, second] = [await beat(await signUp(server.url, 'A')), await beat(await signUp(server.url, 'B'))];
    await beat(first, second);
    expect(await ratingOf(first)).toBe(1069);
    expect(await ratingOf(second)).toBeLessThan(1069);
  });

  test('soon add nothing even if the boards are played', async () => {
    const farmer = await signUp(server.url, 'Farmer');
    const ratings = [];
    while (ratings.length < 5) ratings.push(await ratingOf(await beat(farmer, undefined, 5)));
    expect(ratings).toEqual([1069, 1128, 1180, 1180, 1180]);
  });
});

describe('wins against the computer', () => {
  function playComputer(
    seed,
    choosePlayers,
    chooseComputers = (match) => chooseAction(match, 'easy', computerSeed(match)),
  ) {
    let { match } = createMatch({ rules: 'casual', seed });
    const actions = [];
    while (!match.result) {
      actions.push(match.turn === 0 ? choosePlayers(match) : chooseComputers(match));
      match = applyAction(match, actions.at(-1)).match;
    }
    return { record: makeRecord(match.setup, actions), winner: match.result.winner };
  }
  const well = (match) => (match.seq < 3 ? { type: 'pass', seat: 0 } : chooseAction(match, 'hard', match.seq));
  function firstWin(chooseComputers) {
    for (let seed = 1; ; seed++) {
      const { record, winner } = playComputer(seed, well, chooseComputers);
      if (winner === 0) return record;
    }
  }
  let record;
  beforeAll(() => {
    record = firstWin();
  });

  test('one whose check runs out of time is not refused, but is to be sent again', async () => {
    const asha = await signUp(server.url, 'Asha');
    const { referees, log } = server.context;
    server.context.referees = createReferees(log, 0);
    const answer = await asha.post('/api/computer-wins', { level: 'easy', record });
    server.context.referees = referees;
    expect(answer).toMatchObject({ status: 503, body: { code: 'overloaded' }, headers: { 'retry-after': '60' } });
  });

  test.for([
    ['claims a higher level', () => ({ level: 'medium', record }), /not what the computer plays/],
    [
      'has a computer that only passes',
      () => ({ level: 'easy', record: firstWin(() => ({ type: 'pass', seat: 1 })) }),
      /Action 2 is not/,
    ],
    [
      'has the computer resign',
      () => ({ level: 'easy', record: { ...record, actions: [{ type: 'forfeit', seat: 1, reason: 'resigned' }] } }),
      /Action 1 is not/,
    ],
    [
      'is unfinished',
      () => ({ level: 'easy', record: { ...record, actions: record.actions.slice(0, -1) } }),
      /did not win/,
    ],
    [
      'has a wrong hash',
      () => ({
        level: 'easy',
        record: { ...record, actions: record.actions.map((action) => ({ ...action, hash: '0'.repeat(16) })) },
      }),
      /hash/,
    ],
  ])('one that %s is refused', async ([, claim, why]) => {
    const cheat = await signUp(server.url, 'Cheat');
    expect((await cheat.post('/api/computer-wins', claim()).expect(422)).body.detail).toMatch(why);
    expect(JSON.stringify(await top(cheat))).not.toContain('Cheat');
  });

  test('one that the server has replayed is checked and counted once, whoever sends it again', async () => {
    const [asha, ben] = [await signUp(server.url, 'Asha'), await signUp(server.url, 'Ben')];
    const { wins } = server.context.referees;
    const inTurn = wins.inTurn.bind(wins);
    const checks = vi.fn((ask, ...job) => ask(...job));
    const turns = vi.spyOn(wins, 'inTurn');
    turns.mockImplementation((who, work) => inTurn(who, (ask) => work((...job) => checks(ask, ...job))));
    onTestFinished(() => turns.mockRestore());
    const answers = await Promise.all([1, 2, 3].map(() => asha.post('/api/computer-wins', { level: 'easy', record })));
    expect(answers.map(({ body }) => body.counted).sort()).toEqual([false, false, true]);
    expect(checks).toHaveBeenCalledTimes(1);
    turns.mockClear();
    await asha
      .post('/api/computer-wins', { level: 'easy', record: { ...record, meta: { again: 1 } } })
      .expect(200, { counted: false });
    await ben.post('/api/computer-wins', { level: 'easy', computer: 1, record }).expect(200, { counted: false });
    expect(turns).not.toHaveBeenCalled();
    expect((await top(asha)).computer).toEqual({
      easy: [{ name: 'Asha', you: true, wins: 1 }],
      medium: [],
      hard: [],
      master: [],
    });
  });
});

describe("the winner's question", () => {
  async function ashaWins() {
    const table = await startMatch(server.url);
    await table.ben.post(`/api/matches/${table.id}/resignation`).expect(200);
    return { ...table, question: `/api/matches/${table.id}/question`, answer: `/api/matches/${table.id}/answer` };
  }

  test('is asked once and answered once, announced without being quoted, and hidden from watchers', async () => {
    const { id, asha, ben, players, question, answer } = await ashaWins();
    const inboxes = players.map(() => pushService.subscribe());
    for (const [seat, player] of players.entries())
      await player.put('/api/push/subscription', inboxes[seat].subscription);
    const titles = (seat) => inboxes[seat].received.map(({ message }) => message.notification.title);

    const text = '<i>Tea</i> or coffee?';
    await asha.put(question, { text }).expect(200);
    await asha.put(question, { text }).expect(200);
    expect(await codeOf(asha.put(question, { text: 'And?' }))).toBe('409 already_asked');
    expect(await codeOf(asha.put(answer, { text: 'Mine' }))).toBe('409 nothing_to_answer');
    await expect.poll(() => titles(1)).toEqual(['Asha has a question for you']);

    await ben.put(answer, { text: 'Chai' }).expect(200);
    expect(await codeOf(ben.put(answer, { text: null }))).toBe('409 nothing_to_answer');
    await expect.poll(() => titles(0)).toEqual(['Ben answered your question']);

    const { body } = await asha.put(`/api/matches/${id}/watch-link`).expect(200);
    expect(body.question).toEqual({ seat: 0, text, answer: { seat: 1, text: 'Chai' } });
    const watched = await Promise.all(
      ['', '/record'].map((path) => caller(server.url).get(`/api/watch/${body.watchToken}${path}`).expect(200)),
    );
    expect(
      JSON.stringify([
        watched.map((answer) => answer.body),
        inboxes.map(({ received }) => received.map(({ message }) => message)),
      ]),
    ).not.toMatch(/coffee|Chai/);
  });

  test('may be declined', async () => {
    const { asha, ben, question, answer } = await ashaWins();
    await asha.put(question, { text: '😀'.repeat(280) }).expect(200);
    expect((await ben.put(answer, { text: null }).expect(200)).body.question.answer).toEqual({ seat: 1, text: null });
  });

  test('is only for the winner, after the match, in at most 280 characters', async () => {
    const running = await startMatch(server.url);
    expect(await codeOf(running.asha.put(`/api/matches/${running.id}/question`, { text: 'Why?' }))).toBe(
      '409 match_not_over',
    );
    const { asha, ben, question } = await ashaWins();
    expect(await codeOf(ben.put(question, { text: 'Why?' }))).toBe('409 not_winner');
    expect((await asha.put(question, { text: 'x'.repeat(281) }).expect(400)).body.detail).toMatch(/1 to 280/);
  });
});
