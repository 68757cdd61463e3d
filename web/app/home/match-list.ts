import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { ApiError, type View } from '../../../client/internal.ts';
import type { Account } from '../../account/account.ts';

const FIRST_SHOWN = 5;
const PAGE = 20;
const LONGEST_PAGE = 100;

/** The player's matches, those waiting on them first. Only as many are fetched as have been asked for. */
export class MatchList {
  readonly #account: Account;
  readonly #asked = signal(FIRST_SHOWN);
  #order: 'home' | 'home-with-cleared' = 'home';
  #next: string | null = null;
  /** Fetches run one after another, so that an older answer never replaces a newer. */
  #fetching = Promise.resolve();

  readonly views: Signal<View[]>;
  /** How many of them to show: a few at first, or up to a page of them if that many need the player. */
  readonly shown: ReadonlySignal<number> = computed(() =>
    Math.max(
      this.#asked.value,
      this.views.value.slice(0, PAGE).filter(({ waiting, notes }) => waiting || notes.length > 0).length,
    ),
  );
  readonly hasNextPage = signal(false);
  /** Whether there are cleared matches that are not being shown. */
  readonly hidesCleared = signal(false);
  /** Why what is shown may be out of date. */
  readonly error = signal<ApiError | null>(null);

  constructor(account: Account) {
    this.#account = account;
    this.views = signal(account.saved.list());
  }

  refresh(): Promise<void> {
    return this.#fetch(true);
  }

  showMore(): Promise<void> {
    this.#asked.value = this.shown.peek() + PAGE;
    return this.#fetch(false);
  }

  showCleared(): Promise<void> {
    this.#order = 'home-with-cleared';
    this.#asked.value = this.views.peek().length + PAGE;
    return this.refresh();
  }

  async setCleared(id: string, cleared: boolean): Promise<void> {
    await this.#account.client.request('PUT', '/api/matches/:id/cleared', { params: { id }, body: { cleared } });
    await this.refresh();
  }

  #fetch(fromTop: boolean): Promise<void> {
    this.#fetching = this.#fetching.then(async () => {
      try {
        await this.#fetchPages(fromTop || this.#next === null);
        this.error.value = null;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        this.error.value = error;
      }
    });
    return this.#fetching;
  }

  async #fetchPages(fromTop: boolean): Promise<void> {
    const wanted = Math.max(PAGE, this.shown.peek());
    // By id, since a match that moves down the list between two pages comes in both.
    const found = new Map((fromTop ? [] : this.views.peek()).map((view) => [view.id, view]));
    let cursor = fromTop ? undefined : this.#next;
    while (cursor !== null && found.size < wanted) {
      const query = { limit: Math.min(LONGEST_PAGE, wanted - found.size), cursor, order: this.#order };
      const page = await this.#account.client.request('GET', '/api/matches', { query });
      for (const view of page.matches) found.set(view.id, view);
      cursor = page.next;
      this.hidesCleared.value = this.#order === 'home' && page.anyCleared === true;
    }
    this.#next = cursor ?? null;
    this.hasNextPage.value = this.#next !== null;
    this.#show([...found.values()]);
  }

  /** A match that has not changed keeps its object, so that its row and its board are not drawn again. */
  #show(views: View[]): void {
    const known = new Map(this.views.peek().map((view) => [JSON.stringify(view), view]));
    this.views.value = views.map((view) => known.get(JSON.stringify(view)) ?? view);
    this.#account.saved.keepList(views.filter(({ cleared }) => !cleared).slice(0, PAGE));
  }
}
