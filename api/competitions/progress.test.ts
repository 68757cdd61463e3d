import fc from 'fast-check';
import { expect, test } from 'vitest';
import { limit } from '../core/limits.ts';
import { isInPlay, isSettled } from './competition.ts';
import { isFinal } from './corrections.ts';
import { award, enter, start, withdraw } from './organise.ts';
import { advance, dueAt, overdueIn, replayOrDrop, settle } from './progress.ts';
import { standingsOf } from './standings.ts';

function begin(kind, size) {
  const competition = {
    kind,
    status: 'open',
    options: {},
    roundDays: 1,
    round: 1,
    createdAt: 0,
    endedAt: null,
    reminded: false,
  };
  Object.assign(competition, { entrants: [], fixtures: [], finishBy: [], turnedAway: [] });
  const draft = { competition, now: 0, events: [], stops: [] };
  for (let seed = 0; seed < size; seed++) enter(draft, { playerId: `p${seed}` });
  start(draft);
  return draft;
}

/** Wins, draws, corrections, matches called off, withdrawals, suspensions, blocks and dates, in any order. */
function playAnyhow(draft, random) {
  const { competition } = draft;
  const pick = (items) => items[random(items.length)];
  const win = (fixture) => settle(draft, fixture, { decidedBy: 'played', winner: pick(fixture.players) });
  function correct(fixture) {
    if (!fixture || isFinal(competition, fixture, draft.now)) return;
    award(draft, fixture, { winner: pick(fixture.players), reason: 'A slip', by: null });
  }
  for (advance(draft); competition.status === 'playing'; advance(draft)) {
    const [fixture, ...others] = competition.fixtures.filter(isInPlay);
    // Many at a time, or the largest sizes would be slow.
    for (const other of others) if (random(2)) win(other);
    const roll = random(20);
    if (roll === 0 || !fixture) {
      draft.now = dueAt(competition);
      for (const overdue of overdueIn(draft)) win(overdue);
    } else if (roll === 1) withdraw(draft, pick(competition.entrants).playerId);
    else if (roll === 2) pick(competition.entrants).suspended = true;
    else if (roll === 3) pick(competition.entrants).blocked.push(pick(competition.entrants).playerId);
    else if (roll === 4) correct(pick(competition.fixtures.filter(isSettled)));
    else if (roll === 5) fixture.hasShots = true;
    else if (roll < 8) replayOrDrop(draft, fixture);
    else if (roll < 12 && competition.kind === 'league') settle(draft, fixture, { decidedBy: 'played', winner: null });
    else win(fixture);
  }
}

test.for([
  ['league', limit.leagueEntrants],
  ['knock-out', limit.knockOutEntrants],
])('a %s of any size ends by its last date whatever happens, with standings that add up', ([kind, most]) => {
  const rolls = fc.sample(fc.noBias(fc.nat()), { seed: 1, numRuns: 10_007 });
  let rolled = 0;
  for (let size = 2; size <= most; size++) {
    const draft = begin(kind, size);
    playAnyhow(draft, (below) => rolls[rolled++ % rolls.length] % below);
    const { fixtures, entrants, finishBy, winner, status } = draft.competition;
    const standings = standingsOf(draft.competition);
    const total = (figure) => standings.reduce((sum, row) => sum + row[figure], 0);
    const staying = standings.filter((row) => !entrants[row.playerId.slice(1)].withdrawn);

    expect([status, fixtures.every(isSettled)]).toEqual(['over', true]);
    expect(draft.now).toBeLessThanOrEqual(finishBy.at(-1));
    expect(Math.max(...fixtures.map(({ matchesMade }) => matchesMade))).toBeLessThanOrEqual(limit.matchesPerFixture);
    expect(new Set(standings.map(({ playerId }) => playerId)).size).toBe(size);
    expect([total('played'), total('difference')]).toEqual([2 * fixtures.length, 0]);
    expect(total('won')).toBe(fixtures.filter((fixture) => fixture.winner).length);
    expect(standings.slice(0, staying.length)).toEqual(staying);
    const places = standings.map(({ place }) => place);
    expect(places).toEqual([...places].sort((a, b) => a - b));
    expect(entrants.filter(({ suspended, withdrawn }) => suspended && !withdrawn)).toEqual([]);
    if (kind === 'league') {
      const points = staying.map((row) => row.points);
      expect(points).toEqual([...points].sort((a, b) => b - a));
      expect(winner).toBe(staying[0]?.playerId ?? null);
    } else {
      const unbeaten = standings.filter(({ lost }) => lost !== 1);
      expect(unbeaten.map(({ playerId }) => playerId)).toEqual([fixtures.at(-1).winner]);
      expect(winner).toBe(staying.includes(unbeaten[0]) ? unbeaten[0].playerId : null);
      expect(staying.filter(({ place }) => place === 1).map(({ playerId }) => playerId)).toEqual(
        winner ? [winner] : [],
      );
    }
  }
});

test('ties go by the results between the tied, then score difference, then time taken, then seed', () => {
  const order = (...results) => {
    const fixtures = results.map(([pair, score, waited = [0, 0]]) => ({
      ...{ players: [...pair], winner: pair[0], decidedBy: 'played', score, waited },
    }));
    const entrants = [...'abcd'].map((playerId) => ({ playerId, withdrawn: false }));
    return standingsOf({ kind: 'league', entrants, fixtures })
      .map(({ playerId }) => playerId)
      .join('');
  };
  expect(order(['ba', [2, 1]], ['ac', [2, 0]], ['db', [2, 0]], ['dc', [2, 0]])).toBe('dbac');
  expect(order(['ac', [2, 1]], ['bd', [2, 0]])).toBe('bacd');
  expect(order(['ac', [1, 0], [9, 9]], ['bd', [1, 0], [5, 5]])).toBe('badc');
  expect(order(['bd', [1, 0]], ['ac', [1, 0]])).toBe('abcd');
});
