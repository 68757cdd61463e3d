import { useEffect, useMemo, useState } from 'preact/hooks';
import type { ApiError, View } from '../../../client/internal.ts';
import { ownAccount } from '../../account/own-account.ts';
import { ON_RETURN, useAnswer } from '../../core/network/use-answer.ts';

const FIRST_SHOWN = 5;
const PAGE = 20;
const LONGEST_PAGE = 100;
const REFRESH_MS = 10_000;
/** A list that has been opened further than this is being searched, and is left still until the player returns to it. */
const MOST_REFRESHED = 100;

const { client, saved, outbox } = ownAccount;

type Pages = { views: View[]; next?: string | null; hidesCleared?: boolean };

export type MatchList = {
  /** Those to show, the ones that wait on the player first. */
  views: View[];
  hasMore: boolean;
  /** Whether there are cleared matches that are not being shown. */
  hidesCleared: boolean;
  /** Why what is shown may be out of date. */
  error?: ApiError;
  showMore(): Promise<void>;
  showCleared(): Promise<void>;
  setCleared(id: string, cleared: boolean): Promise<void>;
};

/** Adds pages to those given, until there are as many matches as are wanted. */
async function fetchPages(wanted: number, withCleared: boolean, given: Pages = { views: [] }): Promise<Pages> {
  // By id, since a match that moves down the list between two pages comes in both.
  const found = new Map(given.views.map((view) => [view.id, view]));
  let { next, hidesCleared } = given;
  while (next !== null && found.size < wanted) {
    const order = withCleared ? 'home-with-cleared' : 'home';
    const query = { limit: Math.min(LONGEST_PAGE, wanted - found.size), cursor: next, order } as const;
    const page = await client.request('GET', '/api/matches', { query });
    for (const view of page.matches) found.set(view.id, view);
    next = page.next;
    hidesCleared = !withCleared && page.anyCleared;
  }
  return { views: [...found.values()], next, hidesCleared };
}

/** A match that has not changed keeps its object, so that its board is not drawn again. */
function reusing(known: View[], pages: Pages): Pages {
  const byText = new Map(known.map((view) => [JSON.stringify(view), view]));
  return { ...pages, views: pages.views.map((view) => byText.get(JSON.stringify(view)) ?? view) };
}

/** The player's matches: as this device last saw them, until the server answers. Only those asked for are fetched. */
export function useMatchList(): MatchList {
  const [{ asked, withCleared }, setExtent] = useState({ asked: FIRST_SHOWN, withCleared: false });
  const hasUnsent = outbox.of('move').length > 0;
  const { answer, error, askAgain, change } = useAnswer(
    async (): Promise<Pages> => reusing(views, await fetchPages(Math.max(PAGE, asked), withCleared)),
    [hasUnsent],
    asked > MOST_REFRESHED ? ON_RETURN : REFRESH_MS,
  );
  const views: View[] = useMemo(() => answer?.views ?? saved.list(), [answer]);
  useEffect(() => answer && saved.keepList(views.filter(({ cleared }) => !cleared).slice(0, PAGE)), [answer]);

  // A few at first, or up to a page of them if that many need the player.
  const shown = Math.max(
    asked,
    views.slice(0, PAGE).filter(({ waiting, notes }) => waiting || notes.length > 0).length,
  );
  function extend(withCleared: boolean, given?: Pages): Promise<void> {
    setExtent({ asked: shown + PAGE, withCleared });
    // After a failure the list is asked for again, and `error` says why.
    return change(fetchPages(shown + PAGE, withCleared, given)).catch(() => {});
  }
  return {
    views: views.slice(0, shown),
    hasMore: views.length > shown || Boolean(answer?.next),
    hidesCleared: Boolean(answer?.hidesCleared),
    error,
    showMore: () => extend(withCleared, answer),
    showCleared: () => extend(true),
    async setCleared(id, cleared): Promise<void> {
      await client.request('PUT', '/api/matches/:id/cleared', { params: { id }, body: { cleared } });
      await askAgain();
    },
  };
}
