// Results for a spreadsheet: RFC 4180, with the byte order mark that makes Excel read UTF-8.
import type { Response } from 'express';
import { type Competition, findEntrant, finishByOf, isInPlay, isSettled } from './competition.ts';
import { labelsOf } from './labels.ts';
import { groupTables, standingsOf } from './standings.ts';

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

function fixtureRows(competition: Competition): Cell[][] {
  const labels = labelsOf(competition.entrants);
  const nameOf = (id: string | null): Cell => asText(id && labels.get(id));
  const rows = competition.fixtures.map((fixture): Cell[] => {
    const { round, players, score, winner, decidedBy, reason } = fixture;
    const stage = competition.status === 'cancelled' ? 'cancelled' : isInPlay(fixture) ? 'playing' : 'waiting';
    return [
      ...[round, new Date(finishByOf(competition, round)).toISOString(), ...players.map(nameOf)],
      ...(isSettled(fixture) ? score : [null, null]),
      ...[nameOf(winner), decidedBy ?? stage, asText(reason)],
      ...(competition.kind === 'groups' ? [fixture.group === null ? null : fixture.group + 1] : []),
    ];
  });
  const heading = ['Round', 'Finish by', 'Player', 'Opponent', 'Score', 'Opponent score', 'Winner', 'Result', 'Reason'];
  return [competition.kind === 'groups' ? [...heading, 'Group'] : heading, ...rows];
}

function standingRows(competition: Competition): Cell[][] {
  const labels = labelsOf(competition.entrants);
  const groups = groupTables(competition).flatMap((table, group) =>
    table.map(({ playerId, place }): [string, Cell[]] => [playerId, [group + 1, place]]),
  );
  const inGroup = new Map(groups);
  const rows = standingsOf(competition).map(({ playerId, place, played, won, drawn, lost, points, difference }) => {
    const withdrawn = findEntrant(competition, playerId)?.withdrawn ? 'yes' : null;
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
  const heading = ['Place', 'Player', 'Played', 'Won', 'Drawn', 'Lost', 'Points', 'Difference', 'Withdrawn'];
  return [[...heading, ...(inGroup.size > 0 ? ['Group', 'Place in group'] : [])], ...rows];
}

export const csvOf = (rows: Cell[][]): string =>
  `\ufeff${rows.map((row) => `${row.map(write).join(',')}\r\n`).join('')}`;

export function sendCsv(response: Response, competition: Competition, of: 'fixtures' | 'standings'): undefined {
  response
    .attachment(`carrom-${of}.csv`)
    .send(csvOf(of === 'fixtures' ? fixtureRows(competition) : standingRows(competition)));
}
