import { type Competition, type Fixture, isKnockOut, isSettled } from './competition.ts';
import type { Standing } from './schemas.ts';

const POINTS = { won: 2, drawn: 1, lost: 0 };

type Row = Omit<Standing, 'place'>;
type Results = Pick<Competition, 'kind' | 'entrants' | 'fixtures'>;

function outcomeFor(playerId: string, { winner, decidedBy }: Fixture): keyof typeof POINTS {
  if (winner === playerId) return 'won';
  return winner === null && decidedBy === 'played' ? 'drawn' : 'lost';
}

function tally(playerId: string, fixtures: Fixture[]): Row {
  const row = { playerId, played: 0, won: 0, drawn: 0, lost: 0, points: 0, difference: 0, waitedSeconds: 0 };
  for (const fixture of fixtures) {
    const seat = fixture.players.indexOf(playerId);
    if (seat < 0) continue;
    const outcome = outcomeFor(playerId, fixture);
    row.played++;
    row[outcome]++;
    row.points += POINTS[outcome];
    row.difference += fixture.score[seat] - fixture.score[1 - seat];
    row.waitedSeconds += fixture.waited[seat];
  }
  return row;
}

/** Points; then points against those who are level; then the difference in score; then the quicker player. */
function leagueMerit(row: Row, rivals: Row[], settled: Fixture[]): number[] {
  const level = new Set<string | null>(rivals.flatMap((each) => (each.points === row.points ? each.playerId : [])));
  const between = settled.filter(({ players }) => players.every((id) => level.has(id)));
  return [row.points, tally(row.playerId, between).points, row.difference, -row.waitedSeconds];
}

/** The knock-out round that they have reached, and whether they are still in. */
function knockOutMerit(id: string, last: Fixture | undefined): number[] {
  return [last?.round ?? 0, last && isSettled(last) && last.winner !== id ? -1 : 0];
}

/** Above zero if the second is the better. */
function compare(first: number[], second: number[]): number {
  let at = 0;
  while (at < first.length - 1 && first[at] === second[at]) at++;
  return second[at] - first[at];
}

/** By entrant, in order. */
function fixturesByEntrant(fixtures: Fixture[]): (id: string) => Fixture[] {
  const own = new Map<string | null, Fixture[]>();
  for (const fixture of fixtures) {
    for (const id of fixture.players) if (id) own.set(id, [...(own.get(id) ?? []), fixture]);
  }
  return (id) => own.get(id) ?? [];
}

/** A group is a league of its own. */
export function groupTable({ entrants, fixtures }: Results, group: number): Standing[] {
  const own = fixtures.filter((fixture) => fixture.group === group);
  const ids = new Set(own.flatMap(({ players }) => players));
  return standingsOf({ kind: 'league', entrants: entrants.filter(({ id }) => ids.has(id)), fixtures: own });
}

/** None unless it has groups, and has started. */
export function groupTables(results: Results): Standing[][] {
  const groups = new Set(results.fixtures.flatMap(({ group }) => group ?? []));
  return Array.from({ length: groups.size }, (_, group) => groupTable(results, group));
}

/**
 * The best first, and those who withdrew last. In a league, whoever is level on everything goes by seed. In a knock-out,
 * those who went out in one round share the place after all who went further: beaten semi-finalists are both third.
 * Those who have not got out of their group follow, by their place in it.
 */
export function standingsOf(results: Results): Standing[] {
  const { kind, entrants, fixtures } = results;
  const settledOf = fixturesByEntrant(fixtures.filter(isSettled));
  const rows = entrants.map(({ id }) => tally(id, settledOf(id)));
  const staying = rows.filter((_, seed) => !entrants[seed].withdrawn);
  const knockOutOf = fixturesByEntrant(fixtures.filter((fixture) => isKnockOut(results, fixture)));
  const groups = kind === 'groups' ? groupTables(results) : [];
  const groupPlaces = new Map(groups.flat().map(({ playerId, place }) => [playerId, place]));
  function progressOf({ playerId }: Row): number[] {
    const [round, out] = knockOutMerit(playerId, knockOutOf(playerId).at(-1));
    return [round, out, round > 0 ? 0 : -(groupPlaces.get(playerId) ?? 0)];
  }
  const ranked = rows
    .map((row, seed) => ({
      row,
      withdrawn: entrants[seed].withdrawn,
      merit: kind === 'league' ? leagueMerit(row, staying, settledOf(row.playerId)) : progressOf(row),
    }))
    .sort((a, b) => Number(a.withdrawn) - Number(b.withdrawn) || compare(a.merit, b.merit));
  type Ranked = (typeof ranked)[number];
  const onlyTimeParts = (one: Ranked, other?: Ranked): boolean =>
    other?.withdrawn === one.withdrawn &&
    compare(one.merit.slice(0, -1), other.merit.slice(0, -1)) === 0 &&
    one.row.waitedSeconds !== other.row.waitedSeconds;
  if (kind === 'league') {
    return ranked.map((each, index) => ({
      ...each.row,
      place: index + 1,
      ...((onlyTimeParts(each, ranked[index - 1]) || onlyTimeParts(each, ranked[index + 1])) && {
        byTime: true as const,
      }),
    }));
  }

  const placeAmong = (group: typeof ranked, merit: number[]): number =>
    group.reduce((place, other) => (compare(merit, other.merit) > 0 ? place + 1 : place), 1);
  const gone = ranked.slice(staying.length);
  const lastPlace = staying.length && Math.max(staying.length, placeAmong(ranked, ranked[staying.length - 1].merit));
  return ranked.map(({ row, withdrawn, merit }) => ({
    ...row,
    place: withdrawn ? lastPlace + placeAmong(gone, merit) : placeAmong(ranked, merit),
  }));
}
