import { useEffect, useMemo } from 'preact/hooks';
import type { Opponent } from '../../../api/matches/schemas.ts';
import type { ApiError } from '../../../client/internal.ts';
import { refreshProfile } from '../../account/identity.ts';
import { ownAccount } from '../../account/own-account.ts';
import { PLAYER_DATA } from '../../account/player-data.ts';
import { ON_RETURN, useAnswer } from '../../core/network/use-answer.ts';
import { releaseHeld } from '../../core/offline/held-messages.ts';
import type { KnownView } from '../../core/offline/saved-matches.ts';
import { load, type StoredFormat, save } from '../../core/storage/store.ts';

const PAGE = 20;
/** Home has room for fewer rows than this, and the rest are a link away. */
const MOST = 100;
const REFRESH_MS = 10_000;

const { client, saved, outbox } = ownAccount;

const savedOpponents: StoredFormat<Opponent[]> = {
  key: `${PLAYER_DATA}opponents`,
  version: 1,
  revive: (value) => (Array.isArray(value) ? value.filter((each) => each?.player?.id) : []),
};

/** `error` says why the views may be out of date. */
type MatchList = { views: KnownView[]; opponents: Opponent[]; error?: ApiError };

export const isCurrent = ({ id, endedAt, notes }: KnownView): boolean =>
  !endedAt || notes.length > 0 || outbox.of('dropped-moves', id).length + outbox.of('message', id).length > 0;

/** The current matches come first, so a second page is needed only if they fill the first. */
async function fetchViews(): Promise<KnownView[]> {
  const { matches, next } = await client.request('GET', '/api/matches', { query: { limit: PAGE } });
  if (!next || !matches.every(isCurrent)) return matches;
  const rest = await client.request('GET', '/api/matches', { query: { limit: MOST - PAGE, cursor: next } });
  // By id, since a match that moves down the list between two pages comes in both.
  return [...new Map([...matches, ...rest.matches].map((view) => [view.id, view])).values()];
}

/** A match that has not changed keeps its object, so that its board is not drawn again. */
function reusing(known: KnownView[], fetched: KnownView[]): KnownView[] {
  const byText = new Map(known.map((view) => [JSON.stringify(view), view]));
  return fetched.map((view) => byText.get(JSON.stringify(view)) ?? view);
}

/** The player's matches and opponents: as this device last saw them, until the server answers. */
export function useMatchList(): MatchList {
  const { answer, error } = useAnswer(
    async (): Promise<KnownView[]> => reusing(views, await fetchViews()),
    [outbox.of('move').length > 0],
    REFRESH_MS,
  );
  const views: KnownView[] = useMemo(() => answer ?? saved.list(), [answer]);
  useEffect(() => answer && saved.keepList(answer.slice(0, PAGE)), [answer]);
  useEffect(() => {
    for (const view of answer ?? []) releaseHeld(outbox, view);
  }, [answer]);

  // The scores, and the badge in the profile, change only when a match does.
  const statuses = views.map(({ id, status, waiting }) => id + status + waiting).join();
  useEffect(() => void (answer && refreshProfile()), [statuses]);
  // A browser that holds only a seat is refused this list, and its rows then lead to their matches alone.
  const opponents = useAnswer(() => client.request('GET', '/api/me/opponents'), [statuses], ON_RETURN).answer
    ?.opponents;
  useEffect(() => opponents && save(savedOpponents, opponents), [opponents]);
  return { views, opponents: useMemo(() => opponents ?? load(savedOpponents), [opponents]), error };
}
