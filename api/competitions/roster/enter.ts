// Entering a list: all of it, or nobody.
import type { Queries } from '../../core/db/queries.ts';
import { makeMembers, namedBefore, receiptOf } from '../admission.ts';
import { type Competition, type Draft, type Entrant, isDoubles, membersOf, requireStatus } from '../competition.ts';
import { enter, mostEntrants, sizeOf } from '../entries.ts';
import type { RosterPreview, RosterQuery } from '../schemas.ts';
import { fault } from './faults.ts';
import { readList } from './read.ts';
import type { Occasion } from './title.ts';

export type List = RosterQuery & { text: string; key?: string };

const occasionOf = (competition: Competition): Occasion => ({
  name: competition.name,
  inPairs: isDoubles(competition),
});

export const countNames = (competition: Competition, text: string): number =>
  readList(text, occasionOf(competition)).listed.flatMap(({ names }) => names).length;

/** What would be entered. With `skip`, the lines that would not be are still shown. */
export function previewList(competition: Competition, { text, entered }: List): RosterPreview {
  const { kind, status } = competition;
  if (status !== 'playing') requireStatus(competition, 'open');
  const { listed, ignored } = readList(text, occasionOf(competition));
  // Each who is in it accounts for one line, so a new namesake is not mistaken for them.
  const known = membersOf(competition).map(({ name }) => name.toLowerCase());
  const organiser = competition.organiser?.name.toLowerCase();
  const most = mostEntrants(kind);
  let size = sizeOf(competition);
  const entrants = listed.map(({ line, names }) => {
    const isEntered = names.every((name) => known.includes(name.toLowerCase()));
    // To skip the line would lose a partner, and to enter it would double a member. The app asks the organiser itself.
    const twice = names.find((name) => known.includes(name.toLowerCase()) && name.toLowerCase() !== organiser);
    if (!isEntered && twice && entered === 'skip') throw fault('halfEntered', { line, text: twice });
    if (isEntered) for (const name of names) known[known.indexOf(name.toLowerCase())] = '';
    if (!isEntered || entered !== 'skip') size += isDoubles(competition) ? names.length / 2 : 1;
    if (size > most) throw fault(kind === 'league' ? 'tooManyForLeague' : 'tooMany', { line, most });
    return { line, names, entered: isEntered };
  });
  return { entrants, ignored };
}

/** Returns the new entrants in the list's order, or those that the same key made before. */
export async function enterList(draft: Draft, transaction: Queries, list: List): Promise<Entrant[]> {
  const { competition } = draft;
  const receipt = receiptOf(list.key, [list.text, list.entered]);
  const earlier = namedBefore(competition, receipt);
  if (earlier.length > 0)
    return competition.entrants.filter(({ members }) => members.some((each) => earlier.includes(each)));

  const lines = previewList(competition, list).entrants.filter(({ entered }) => !entered || list.entered !== 'skip');
  const members = await makeMembers(
    transaction,
    draft,
    lines.flatMap(({ names }) => names),
    receipt,
  );
  return lines.map(({ names }) => enter(draft, members.splice(0, names.length), { late: true }));
}
