// Results for a spreadsheet: RFC 4180, with the byte order mark that makes Excel read UTF-8.
import type { Response } from 'express';
import { nearestLanguage } from '../core/text/languages.ts';
import { messages } from '../core/text/messages.ts';
import { type Competition, findEntrant, finishByOf, isInPlay, isSettled } from './competition.ts';
import { labelsOf } from './labels.ts';
import type { ResultsQuery } from './schemas.ts';
import { groupTables, standingsOf } from './standings.ts';

const csvText = messages('csv', {
  round: 'Round',
  finishBy: 'Finish by',
  player: 'Player',
  opponent: 'Opponent',
  score: 'Score',
  opponentScore: 'Opponent score',
  winner: 'Winner',
  result: 'Result',
  reason: 'Reason',
  group: 'Group',
  place: 'Place',
  played: 'Played',
  won: 'Won',
  drawn: 'Drawn',
  lost: 'Lost',
  points: 'Points',
  difference: 'Difference',
  withdrawn: 'Withdrawn',
  placeInGroup: 'Place in group',
  yes: 'yes',
  // A list of members is read by these, so each translation of `name` must be among its headings.
  name: 'Name',
  pair: 'Pair',
  link: 'Link',
  'is.played': 'played',
  'is.resigned': 'resigned',
  'is.time': 'time',
  'is.finish-by': 'finish-by',
  'is.walkover': 'walkover',
  'is.awarded': 'awarded',
  'is.no-result': 'no-result',
  'is.cancelled': 'cancelled',
  'is.playing': 'playing',
  'is.waiting': 'waiting',
});

type Say = ReturnType<typeof csvText>;
const headings = (say: Say, ...keys: Parameters<Say>[0][]): string[] => keys.map((key) => say(key));

export const linkHeadings = (language: string, inPairs: boolean): string[] =>
  headings(csvText(language), 'name', ...(inPairs ? (['pair'] as const) : []), 'link');

type Cell = string | number | null;

/** What a spreadsheet would take for a formula, a number, a date or a truth value. */
const NOT_PLAIN =
  /^[\p{N}\p{P}\p{Sm}\p{Sc}]|^(true|false)$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./-]*\d+$/iu;

/** Where semicolons part the columns, a formula could also begin after one. */
export function asText(text: string | null | undefined): Cell {
  if (!text) return null;
  return (NOT_PLAIN.test(text) ? `'${text}` : text).replace(/;(?=[\s"]*[=+\-@])/g, ";'");
}

const write = (cell: Cell): string =>
  typeof cell === 'string' ? `"${cell.replaceAll('"', '""')}"` : String(cell ?? '');

function fixtureRows(competition: Competition, say: Say): Cell[][] {
  const labels = labelsOf(competition.entrants);
  const nameOf = (id: string | null): Cell => asText(id && labels.get(id));
  const rows = competition.fixtures.map((fixture): Cell[] => {
    const { round, players, score, winner, decidedBy, reason } = fixture;
    const stage = competition.status === 'cancelled' ? 'cancelled' : isInPlay(fixture) ? 'playing' : 'waiting';
    return [
      ...[round, new Date(finishByOf(competition, round)).toISOString(), ...players.map(nameOf)],
      ...(isSettled(fixture) ? score : [null, null]),
      ...[nameOf(winner), say(`is.${decidedBy ?? stage}`), asText(reason)],
      ...(competition.kind === 'groups' ? [fixture.group === null ? null : fixture.group + 1] : []),
    ];
  });
  const heading = headings(
    say,
    'round',
    'finishBy',
    'player',
    'opponent',
    'score',
    'opponentScore',
    'winner',
    'result',
    'reason',
  );
  return [competition.kind === 'groups' ? [...heading, say('group')] : heading, ...rows];
}

function standingRows(competition: Competition, say: Say): Cell[][] {
  const labels = labelsOf(competition.entrants);
  const groups = groupTables(competition).flatMap((table, group) =>
    table.map(({ playerId, place }): [string, Cell[]] => [playerId, [group + 1, place]]),
  );
  const inGroup = new Map(groups);
  const rows = standingsOf(competition).map(({ playerId, place, played, won, drawn, lost, points, difference }) => {
    const withdrawn = findEntrant(competition, playerId)?.withdrawn ? say('yes') : null;
    return [
      place,
      asText(labels.get(playerId)),
      played,
      won,
      drawn,
      lost,
      points,
      difference,
      withdrawn,
      ...(inGroup.get(playerId) ?? []),
    ];
  });
  const heading = headings(
    say,
    'place',
    'player',
    'played',
    'won',
    'drawn',
    'lost',
    'points',
    'difference',
    'withdrawn',
  );
  return [[...heading, ...(inGroup.size > 0 ? headings(say, 'group', 'placeInGroup') : [])], ...rows];
}

export const csvOf = (rows: Cell[][]): string =>
  `\ufeff${rows.map((row) => `${row.map(write).join(',')}\r\n`).join('')}`;

export function sendCsv(response: Response, competition: Competition, { of, language }: ResultsQuery): undefined {
  const say = csvText(nearestLanguage(language));
  response
    .attachment(`carrom-${of}.csv`)
    .send(csvOf(of === 'fixtures' ? fixtureRows(competition, say) : standingRows(competition, say)));
}
