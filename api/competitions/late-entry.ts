// Room for an entrant after the start. No result is undone, and no match that has a shot in it.
import { DAY } from '../core/clock.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import {
  type Competition,
  type Draft,
  type Entrant,
  type Fixture,
  finishByOf,
  isInPlay,
  isKnockOut,
  isSettled,
  type Pairing,
} from './competition.ts';
import { isFinal, makeTimeFor, sendThrough, vacate } from './corrections.ts';
import { inRounds, roundRobin, UNPLAYED } from './pairings.ts';
import { isAlone } from './pairs.ts';

const lastRoundOf = (pairings: Pairing[]): number => Math.max(...pairings.map(({ round }) => round));
const entrantsIn = (pairings: Pairing[]): string[] => [
  ...new Set(pairings.flatMap(({ players }) => players) as string[]),
];

function addFixture({ fixtures }: Competition, pairing: Pairing): Fixture {
  const fixture = { ...pairing, number: fixtures.length + 1, ...structuredClone(UNPLAYED) };
  fixtures.push(fixture);
  return fixture;
}

type Bye = { next: Fixture; side: number };

/** Those whose holder has yet to play. First come those that stop no match, and then the worst seeds'. */
function byesIn({ fixtures, entrants }: Competition): Bye[] {
  const played = new Set(fixtures.flatMap(({ round, slot }) => (round === 1 ? slot : [])));
  const seedOf = ({ next, side }: Bye): number => entrants.findIndex(({ id }) => id === next.players[side]);
  return fixtures
    .filter((next) => next.round === 2 && !next.hasShots && !isSettled(next))
    .flatMap((next) => [0, 1].flatMap((side) => (played.has(2 * next.slot + side) ? [] : { next, side })))
    .sort((a, b) => Number(isInPlay(a.next)) - Number(isInPlay(b.next)) || seedOf(b) - seedOf(a));
}

/** The fixtures of each group that can take one more, the smallest first. */
function groupsWithRoom(competition: Competition, now: number): Fixture[][] {
  const groups: Fixture[][] = [];
  for (const fixture of competition.fixtures) {
    if (fixture.group !== null) groups[fixture.group] = [...(groups[fixture.group] ?? []), fixture];
  }
  return groups
    .filter((own) => entrantsIn(own).length < limit.groupEntrants && !isFinal(competition, own[0], now))
    .sort((a, b) => a.length - b.length);
}

function takeBye(draft: Draft, id: string, { next, side }: Bye): void {
  const opponent = next.players[side];
  vacate(draft, next, side);
  const pairing: Pairing = { round: 1, slot: 2 * next.slot + side, group: null, players: [opponent, id] };
  makeTimeFor(draft, addFixture(draft.competition, pairing));
}

/** The circle is drawn again for one more, seated so that its first round is the one being played. */
function widenCircle(own: Fixture[], id: string): Pairing[] {
  const firstRound = own.filter(({ round }) => round === 1).map(({ players }) => players as string[]);
  const resting = entrantsIn(own).filter((each) => !firstRound.flat().includes(each));
  const bySide = firstRound.map((players, index) => (index % 2 === 0 ? [...players].reverse() : players));
  const around = [...bySide.map(([near]) => near), ...bySide.map(([, far]) => far).reverse()];
  return roundRobin(resting.length > 0 ? [resting[0], ...around, id] : [id, ...around], own[0].group);
}

/** For a league, or one group. Fixtures that have begun keep their round, and a knock-out waits for any new rounds. */
function joinRoundRobin(draft: Draft, id: string, own: Fixture[]): void {
  const { competition } = draft;
  const { fixtures, finishBy, roundDays } = competition;
  const knockOut = fixtures.filter((fixture) => isKnockOut(competition, fixture));
  const rounds = finishBy.length - new Set(knockOut.map(({ round }) => round)).size;
  const pairings = widenCircle(own, id);
  const keyOf = ({ players }: Pairing): string => [...players].sort().join();
  const known = new Map(own.map((fixture) => [keyOf(fixture), fixture]));

  for (let added = rounds; added < lastRoundOf(pairings); added++) {
    finishBy.push(finishBy[finishBy.length - 1] + roundDays * DAY);
    for (const fixture of knockOut) fixture.round++;
  }
  for (const pairing of pairings) {
    const fixture = known.get(keyOf(pairing));
    if (!fixture) makeTimeFor(draft, addFixture(competition, pairing));
    else if (fixture.matchesMade === 0 && !isSettled(fixture)) Object.assign(fixture, pairing);
  }
  competition.fixtures = [...inRounds(fixtures.filter((fixture) => !isKnockOut(competition, fixture))), ...knockOut];
  sendThrough(draft, own[0].group);
}

export function hasLatePlace(competition: Competition, now: number): boolean {
  const { kind, status, round } = competition;
  if (status !== 'playing' || round > 1) return false;
  return kind === 'league' || (kind === 'groups' ? groupsWithRoom(competition, now) : byesIn(competition)).length > 0;
}

export function fitIn(draft: Draft, entrant: Entrant): void {
  const { competition, now } = draft;
  const { kind, round, fixtures } = competition;
  if (round > 1 || now >= finishByOf(competition, 1))
    throw new Problem('competition_started', because('firstRoundOver'));
  if (!hasLatePlace(competition, now)) throw new Problem('competition_started', because('noLatePlace'));
  if (isAlone(competition, entrant)) throw new Problem('partner_missing', because('lateAlone'));
  if (kind === 'knock-out') takeBye(draft, entrant.id, byesIn(competition)[0]);
  else joinRoundRobin(draft, entrant.id, kind === 'league' ? [...fixtures] : groupsWithRoom(competition, now)[0]);
  competition.fixtures.sort((a, b) => a.round - b.round || a.slot - b.slot);
}
