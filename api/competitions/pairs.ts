// Partners for those who have entered doubles alone.
import { randomInt, randomUUID } from 'node:crypto';
import { Problem } from '../core/problems.ts';
import {
  type Competition,
  type Draft,
  type Entrant,
  entrantOf,
  isDoubles,
  type Member,
  memberOf,
  requireStatus,
} from './competition.ts';

export const isAlone = (competition: Competition, { members }: Entrant): boolean =>
  isDoubles(competition) && members.length < 2;

export function requireDoubles(competition: Competition): void {
  if (!isDoubles(competition)) throw new Problem('invalid_setup', 'This competition is singles, so it has no pairs.');
}

export const haveBlock = (a: Member, b: Member): boolean =>
  a.blocked.includes(b.playerId) || b.blocked.includes(a.playerId);

/** The pair has the id, the seed and the handicap of the better seeded. */
function join(competition: Competition, two: Entrant[]): void {
  const [better, worse] = competition.entrants.filter((entrant) => two.includes(entrant));
  better.members.push(...worse.members);
  competition.entrants = competition.entrants.filter((entrant) => entrant !== worse);
}

/** Whoever was the partner of either is left alone. */
export function pairUp({ competition }: Draft, ids: string[]): void {
  requireDoubles(competition);
  requireStatus(competition, 'open');
  const [first, second] = ids.map((id) => memberOf(competition, id));
  if (first === second) throw new Problem('invalid_setup', 'A pair needs two different players.');
  const entrants = [first, second].map(({ playerId }) => entrantOf(competition, playerId));
  if (entrants[0] === entrants[1]) return;
  if (haveBlock(first, second)) throw new Problem('not_reachable');
  for (const entrant of entrants) {
    const others = entrant.members.filter((member) => member !== first && member !== second);
    if (others.length === 0) continue;
    entrant.members = entrant.members.filter((member) => !others.includes(member));
    competition.entrants.push({ id: randomUUID(), members: others, coins: null, withdrawn: false });
  }
  join(competition, entrants);
}

/** At random. Those with a block go first, while there is most choice, and never with each other. */
export function drawPairs({ competition }: Draft): void {
  const hat = competition.entrants.filter((entrant) => isAlone(competition, entrant));
  const suits = (a: Entrant, b: Entrant): boolean => a !== b && !haveBlock(a.members[0], b.members[0]);
  const choices = new Map(hat.map((entrant) => [entrant, hat.filter((other) => suits(entrant, other)).length]));
  const lots = new Map(hat.map((entrant) => [entrant, randomInt(2 ** 32)]));
  const rank = (entrant: Entrant): number => Number(choices.get(entrant)) * 2 ** 32 + Number(lots.get(entrant));
  hat.sort((a, b) => rank(a) - rank(b));
  while (hat.length > 1) {
    const drawn = hat.shift() as Entrant;
    const at = hat.findIndex((other) => suits(drawn, other));
    if (at >= 0) join(competition, [drawn, ...hat.splice(at, 1)]);
  }
}

/** The two who are named, or else all by lot. */
export function makePairs(draft: Draft, ids?: string[]): void {
  requireDoubles(draft.competition);
  requireStatus(draft.competition, 'open');
  if (ids) pairUp(draft, ids);
  else drawPairs(draft);
}
