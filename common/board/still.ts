// A shot in one picture: only the pieces that mattered, and each one's way until it had done its part.
import { type Contact, contactsOn, STRIKER, strikerStart } from '../../shared-sim/internal.ts';
import type { Scene, Stroke } from './scene.ts';

/** By id, the last contact that led to a pot: found by working back from the pockets. */
function lastParts(contacts: Contact[], pots: number[]): Map<number, number> {
  const until = new Map<number, number>();
  for (let at = contacts.length - 1; at >= 0; at--) {
    const { kind, pieces } = contacts[at];
    const matters = kind === 'pocket' ? pots.includes(pieces[0].id) : pieces.some(({ id }) => until.has(id));
    if (matters) for (const { id } of pieces) until.set(id, until.get(id) ?? at);
  }
  return until;
}

/** More lines than this are a tangle, as on a break. Then only the pots and the striker's first hit are drawn. */
const MOST_PATHS = 4;

export function stillOf({ table, pieces, side, shot }: Stroke, pots: number[]): Scene {
  const { contacts, striker } = contactsOn(table, pieces, side, shot);
  let until = lastParts(contacts, pots);
  if (until.size === 0 || until.size > MOST_PATHS) {
    const firstHit = contacts.findIndex(({ kind }) => kind === 'piece');
    const hit = contacts[firstHit]?.pieces.map(({ id }) => [id, firstHit] as const) ?? [[STRIKER, Infinity] as const];
    until = new Map([...hit, ...pots.map((id) => [id, Infinity] as const)]);
  }
  const figures = [...pieces, { id: STRIKER, ...strikerStart(side, shot.placement) }].filter(({ id }) => until.has(id));
  const paths = figures.map((start) => {
    const last = until.get(start.id) ?? 0;
    const met = contacts.slice(0, last + 1).flatMap((contact) => contact.pieces.filter(({ id }) => id === start.id));
    const rest = start.id === STRIKER && last === Infinity && striker ? [striker] : [];
    return { id: start.id, points: [start, ...met, ...rest], weight: 2 };
  });
  return { figures, paths };
}
