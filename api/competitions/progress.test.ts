import fc from 'fast-check';
import { expect, test } from 'vitest';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { isInPlay, isKnockOut, isSettled, isSuspended, membersOf } from './competition.ts';
import { isFinal } from './corrections.ts';
import { enter, mostEntrants, withdraw } from './entries.ts';
import { hasLatePlace } from './late-entry.ts';
import { award, start } from './organise.ts';
import { placesAfter } from './pairings.ts';
import { drawPairs } from './pairs.ts';
import { planOf } from './plan.ts';
import { advance, dueAt, overdueIn, replayOrDrop, settle } from './progress.ts';
import { groupTables, standingsOf } from './standings.ts';
import { reinstate, substitute } from './substitutes.ts';

let people = 0;
const someone = () => ({ playerId: `p${people++}`, name: 'Asha', blocked: [] });
const side = ({ options }) => Array.from({ length: options.seats / 2 }, someone);

/** In doubles, every other pair is drawn. */
function open(kind, size, seats = 2) {
  const competition = { kind, status: 'open', options: { seats }, roundDays: 1, round: 1, createdAt: 0, endedAt: null };
  Object.assign(competition, { reminded: false, entrants: [], fixtures: [], finishBy: [], turnedAway: [] });
  const draft = { competition, now: 0, events: [], stops: [], voids: [] };
  for (let seed = 0; seed < size; seed++) {
    const members = side(competition);
    for (const each of seed % 2 ? [members] : members.map((member) => [member])) enter(draft, each);
  }
  return draft;
}

function begin(...terms) {
  const draft = open(...terms);
  start(draft);
  advance(draft);
  return draft;
}

/** All that can happen, in any order: results, corrections, comings and goings, suspensions, blocks and dates. */
function playAnyhow(draft, random) {
  const { competition } = draft;
  const pick = (items) => items[random(items.length)];
  const win = (fixture) => settle(draft, fixture, { decidedBy: 'played', winner: pick(fixture.players) });
  function correct(fixture) {
    if (!fixture || isFinal(competition, fixture, draft.now)) return;
    award(draft, fixture, { winner: pick(fixture.players), reason: 'A slip', by: null });
  }
  function bringBack(entrant) {
    try {
      if (entrant) reinstate(draft, entrant);
    } catch (error) {
      if (!(error instanceof Problem && error.code === 'too_late')) throw error;
    }
  }
  const hasRoom = () =>
    hasLatePlace(competition, draft.now) && competition.entrants.length < mostEntrants(competition.kind);

  for (; competition.status === 'playing'; advance(draft)) {
    if (draft.now === 0 && random(3) === 0 && hasRoom()) enter(draft, side(competition), { late: true });
    const [fixture, ...others] = competition.fixtures.filter(isInPlay);
    // Many at a time, or the largest sizes would be slow.
    for (const other of others) if (random(4)) win(other);
    const roll = random(24);
    const staying = competition.entrants.filter(({ withdrawn }) => !withdrawn);
    if (roll === 0 || !fixture) {
      advance(draft);
      if (competition.status !== 'playing') return;
      draft.now = dueAt(competition);
      for (const overdue of overdueIn(draft)) win(overdue);
    } else if (roll < 3) withdraw(draft, pick(competition.entrants).id);
    else if (roll === 3) pick(membersOf(competition)).suspended = true;
    else if (roll === 4) pick(membersOf(competition)).blocked.push(pick(membersOf(competition)).playerId);
    else if (roll === 5) correct(pick(competition.fixtures.filter(isSettled)));
    else if (roll === 6) fixture.hasShots = true;
    else if (roll === 7) bringBack(competition.entrants.find(({ withdrawn }) => withdrawn));
    else if (roll === 8) substitute(draft, pick(pick(staying).members), someone());
    else if (roll < 11) replayOrDrop(draft, fixture);
    else if (roll < 14 && !isKnockOut(competition, fixture))
      settle(draft, fixture, { decidedBy: 'played', winner: null });
    else win(fixture);
  }
}

/** Above 40, only the sizes at which the bracket or the groups change shape. `npm run test:slow` tries them all. */
const isTried = (size) =>
  process.env.SLOW_TESTS || size <= 40 || [47, 48, 64, 65, 95, 96, 128, 129, 191, 192, 255, 256].includes(size);

test.for(['league', 'knock-out', 'groups'])(
  '%s: singles or doubles of any size end by their last date whatever happens, with standings that add up',
  { timeout: 120_000 },
  (kind) => {
    const rolls = fc.sample(fc.noBias(fc.nat()), { seed: 1, numRuns: 10_007 });
    let rolled = 0;
    const sizes = Array.from({ length: mostEntrants(kind) - 1 }, (_, index) => index + 2).filter(isTried);
    // The larger sizes take turns at being singles and doubles.
    const trials = sizes.flatMap((size) => (size <= 32 ? [2, 4] : [2 + 2 * (size % 2)]).map((seats) => [size, seats]));
    for (const [size, seats] of trials) {
      const draft = begin(kind, size, seats);
      playAnyhow(draft, (below) => rolls[rolled++ % rolls.length] % below);
      const { fixtures, entrants, finishBy, winner, status } = draft.competition;
      const standings = standingsOf(draft.competition);
      const total = (figure) => standings.reduce((sum, row) => sum + row[figure], 0);
      const gone = new Set(entrants.flatMap(({ id, withdrawn }) => (withdrawn ? id : [])));
      const staying = standings.filter((row) => !gone.has(row.playerId));

      expect([status, fixtures.every(isSettled)]).toEqual(['over', true]);
      expect(draft.now).toBeLessThanOrEqual(finishBy.at(-1));
      expect(Math.max(...fixtures.map(({ matchesMade }) => matchesMade))).toBeLessThanOrEqual(limit.matchesPerFixture);
      expect(new Set(standings.map(({ playerId }) => playerId)).size).toBe(entrants.length);
      expect(new Set(fixtures.map(({ number }) => number)).size).toBe(fixtures.length);
      expect([total('played'), total('difference')]).toEqual([2 * fixtures.length, 0]);
      expect(total('won')).toBe(fixtures.filter((fixture) => fixture.winner).length);
      expect(standings.slice(0, staying.length)).toEqual(staying);
      const places = standings.map(({ place }) => place);
      expect(places).toEqual([...places].sort((a, b) => a - b));
      expect(entrants.filter((each) => isSuspended(each) && !each.withdrawn)).toEqual([]);
      expect(entrants.filter(({ members }) => members.length !== seats / 2)).toEqual([]);
      if (kind === 'league') {
        const points = staying.map((row) => row.points);
        expect(points).toEqual([...points].sort((a, b) => b - a));
        expect(winner).toBe(staying[0]?.playerId ?? null);
        continue;
      }
      const knockOut = fixtures.filter(({ group }) => group === null);
      const losers = new Set(knockOut.map((fixture) => fixture.players.find((id) => id !== fixture.winner)));
      const unbeaten = [...new Set(knockOut.flatMap(({ players }) => players))].filter((id) => !losers.has(id));
      expect([losers.size, unbeaten]).toEqual([knockOut.length, [fixtures.at(-1).winner]]);
      expect(winner).toBe(gone.has(unbeaten[0]) ? null : unbeaten[0]);
      expect(staying.filter(({ place }) => place === 1).map(({ playerId }) => playerId)).toEqual(
        winner ? [winner] : [],
      );
      // A later withdrawal reorders a table, but not who went through.
      const wrong = groupTables(draft.competition).filter(
        (table, group) =>
          !table.some(({ playerId }) => gone.has(playerId)) &&
          placesAfter(group, fixtures).some(({ players }, place) => players[place] !== table[place].playerId),
      );
      expect(wrong).toEqual([]);
    }
  },
);

test.for(['league', 'groups'])(
  'late entries to a %s leave the matches in play alone, and nobody twice in a round',
  (kind) => {
    for (let size = 2; size <= 30; size++) {
      const draft = begin(kind, size);
      const { competition } = draft;
      const begun = () =>
        competition.fixtures
          .filter(isInPlay)
          .map(({ number, round, players, matchId }) => [number, round, ...players, matchId].join());
      const before = begun();
      for (const _ of [1, 2]) enter(draft, [someone()], { late: true });
      expect([begun(), draft.stops]).toEqual([before, []]);

      const inTables = competition.fixtures.filter((fixture) => !isKnockOut(competition, fixture));
      const tables = kind === 'league' ? [competition.entrants] : groupTables(competition);
      expect(tables.flat()).toHaveLength(size + 2);
      expect(new Set(inTables.map(({ players }) => [...players].sort().join())).size).toBe(inTables.length);
      expect(inTables).toHaveLength(tables.reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0));
      const appearances = inTables.flatMap(({ round, players }) => players.map((id) => `${round} ${id}`));
      expect(new Set(appearances).size).toBe(appearances.length);
      expect(competition.fixtures.slice(0, inTables.length)).toEqual(inTables);
      expect(competition.finishBy).toHaveLength(competition.fixtures.at(-1).round);
    }
  },
);

test('late entries to a knock-out take its byes, until there are none', () => {
  const draft = begin('knock-out', 5);
  const seeds = draft.competition.entrants.map(({ id }) => id);
  const opponents = [1, 2, 3].map(() => {
    const { id } = enter(draft, [someone()], { late: true });
    return seeds.indexOf(draft.competition.fixtures.find(({ players }) => players[1] === id).players[0]) + 1;
  });
  // The second and third seeds had begun their semi-final, so the first seed's bye goes before theirs.
  expect(opponents).toEqual([1, 3, 2]);
  expect(() => enter(draft, [someone()], { late: true })).toThrow('no place left');
});

test('the plan for 31 is 31 rounds as a league, and 7 in groups', () => {
  expect(planOf(open('league', 31).competition)).toEqual({
    ...{ rounds: 31, fixtures: 465, fewestMatches: 30, mostMatches: 30 },
    inGroups: { rounds: 7, fixtures: 60, fewestMatches: 2, mostMatches: 7 },
  });
  expect(planOf(open('league', 10).competition).inGroups).toBeNull();
});

test('a draw gives different pairs from one time to the next, and never two who have a block', () => {
  const partners = new Set();
  for (let draw = 0; draw < 100; draw++) {
    const draft = open('league', 0, 4);
    const members = Array.from({ length: 6 }, someone);
    members[5].blocked = members.slice(0, 3).map(({ playerId }) => playerId);
    for (const member of members) enter(draft, [member]);
    drawPairs(draft);
    expect(draft.competition.entrants).toHaveLength(3);
    partners.add(members.indexOf(draft.competition.entrants.find((each) => each.members[1] === members[5]).members[0]));
  }
  expect([...partners].sort()).toEqual([3, 4]);
});

test('ties go by the results between the tied, then score difference, then time taken, then seed', () => {
  const order = (...results) => {
    const fixtures = results.map(([pair, score, waited = [0, 0]]) => ({
      ...{ players: [...pair], winner: pair[0], decidedBy: 'played', score, waited },
    }));
    const entrants = [...'abcd'].map((id) => ({ id, withdrawn: false }));
    return standingsOf({ kind: 'league', entrants, fixtures })
      .map(({ playerId }) => playerId)
      .join('');
  };
  expect(order(['ba', [2, 1]], ['ac', [2, 0]], ['db', [2, 0]], ['dc', [2, 0]])).toBe('dbac');
  expect(order(['ac', [2, 1]], ['bd', [2, 0]])).toBe('bacd');
  expect(order(['ac', [1, 0], [9, 9]], ['bd', [1, 0], [5, 5]])).toBe('badc');
  expect(order(['bd', [1, 0]], ['ac', [1, 0]])).toBe('abcd');
});
