// Home has one row for each person, doubles group or competition, however many matches there are with them.
import type { Opponent } from '../../../api/matches/schemas.ts';
import type { KnownView } from '../../core/offline/saved-matches.ts';

export type Row = {
  key: string;
  /** What is going on, the most pressing first. */
  current: KnownView[];
  /** With nothing going on, and no page of their own: the last match. */
  last?: KnownView;
  opponent?: Opponent;
  competition?: { id: string; name: string; stage?: string };
};

type Sources = { views: KnownView[]; opponents: Opponent[]; competitions: NonNullable<Row['competition']>[] };

/** An invite with a free seat is nobody's yet. */
function keyOf({ id, competition, players, seat }: KnownView): string {
  const others = players.filter((_, at) => at !== seat).map((player) => player?.id);
  return competition?.id ?? (others.length > 0 && others.every(Boolean) ? others.sort().join() : id);
}

/** First the rows with something going on, in their matches' order. Then competitions, and friends by their last match. */
export function rowsOf({ views, opponents, competitions }: Sources, isCurrent: (view: KnownView) => boolean): Row[] {
  const rows = new Map<string, Row>();
  const known = new Map(opponents.map((opponent) => [opponent.player.id, opponent]));
  function rowFor(key: string): Row {
    const row = rows.get(key) ?? { key, current: [], opponent: known.get(key) };
    rows.set(key, row);
    return row;
  }

  for (const view of views.filter(isCurrent)) {
    const row = rowFor(keyOf(view));
    row.current.push(view);
    row.competition = view.competition;
  }
  for (const competition of competitions) rowFor(competition.id).competition = competition;
  for (const view of views) {
    const { status, rated, competition, players } = view;
    const areAllWelcome = players.every((player) => player && !player.deleted && !known.get(player.id)?.blocked);
    if (status === 'over' && !rated && !competition && players.length > 1 && areAllWelcome) {
      rowFor(keyOf(view)).last ??= view;
    }
  }
  for (const { player, friend, blocked } of opponents) if (friend && !blocked) rowFor(player.id);
  return [...rows.values()];
}
