import type { ListedView } from '../../../api/matches/schemas.ts';
import type { View } from '../../../client/internal.ts';
import type { Step } from '../../../shared-sim/index.ts';
import { countOf, fieldsOf } from '../storage/revive.ts';
import { keysUnder, load, remove, type StoredFormat, save } from '../storage/store.ts';
import { endingIn, type History } from './history.ts';

/** Beyond this many, the match opened longest ago is forgotten. The server still has it. */
const MAX_SAVED = 30;

/** A match as its own page or the list told of it. */
export type KnownView = View & Pick<ListedView, 'competition'>;

export type SavedMatch = {
  view: View;
  history: History;
  /** The seq up to which this device has shown the match. */
  seen: number;
  savedAt: number;
};

function isView(value: unknown): value is View {
  const { id, state, players } = fieldsOf(value);
  const { pieces, setup } = fieldsOf(state);
  return typeof id === 'string' && Array.isArray(players) && Array.isArray(pieces) && 'rules' in fieldsOf(setup);
}

/** A shot that the server has acknowledged moves a saved view's seq on, but not its rev. */
export function isNewer(view: View, than: View): boolean {
  return view.state.seq === than.state.seq ? view.rev > than.rev : view.state.seq > than.state.seq;
}

function reviveMatch(value: unknown): SavedMatch | null {
  const { view, history, seen, savedAt } = fieldsOf(value);
  if (!isView(view)) return null;
  return {
    view,
    history: Array.isArray(history) ? history : [],
    seen: countOf(seen),
    savedAt: countOf(savedAt),
  };
}

/** The last known boards, for opening with no network. It is only a cache: anything in it can be fetched again. */
export class SavedMatches {
  readonly #prefix: string;
  readonly #conversationPrefix: string;
  readonly #keepsMessages: boolean;
  readonly #list: StoredFormat<KnownView[]>;
  readonly #listedAt: StoredFormat<number>;

  /** A guest page keeps no messages: it is never told when its user signs out of the host app, so could not clear them. */
  constructor(prefix: string, keepsMessages: boolean) {
    this.#keepsMessages = keepsMessages;
    this.#prefix = `${prefix}match:`;
    this.#conversationPrefix = `${prefix}talk:`;
    this.#listedAt = { key: `${prefix}listed-at`, version: 1, revive: countOf };
    this.#list = {
      key: `${prefix}list`,
      version: 1,
      revive: (value): View[] => (Array.isArray(value) ? value.filter(isView) : []),
    };
  }

  /** The top of the player's list, each match as it was last heard of, after any that have been opened since. */
  list(): KnownView[] {
    const [list, listedAt] = [load(this.#list), load(this.#listedAt)];
    const since = this.#ids()
      .filter((id) => !list.some((listed) => listed.id === id))
      .map((id) => load(this.#format(id)))
      .flatMap((opened) => (opened && opened.savedAt > listedAt ? opened.view : []));
    const known = list.map((listed) => {
      const opened = load(this.#format(listed.id))?.view;
      return opened && isNewer(opened, listed) ? { ...opened, competition: listed.competition } : listed;
    });
    return [...since, ...known];
  }

  keepList(views: View[]): void {
    save(this.#list, views);
    save(this.#listedAt, Date.now());
  }

  /** A match as it was last heard of, on its own page or in the list. */
  find(id: string): SavedMatch | null {
    const opened = load(this.#format(id));
    const listed = load(this.#list).find((view) => view.id === id);
    if (!listed || (opened && !isNewer(listed, opened.view))) return opened;
    return { history: [], seen: 0, savedAt: 0, ...opened, view: listed };
  }

  keep(match: Omit<SavedMatch, 'savedAt'>): void {
    save(this.#format(match.view.id), { ...match, savedAt: Date.now() });
    const ids = this.#ids();
    if (ids.length <= MAX_SAVED) return;
    const ages = ids.map((id) => ({ id, savedAt: load(this.#format(id))?.savedAt ?? 0 }));
    for (const { id } of ages.sort((a, b) => b.savedAt - a.savedAt).slice(MAX_SAVED)) this.forget(id);
  }

  /** Moves a match on by the player's own move, once the server has stored it. */
  advance(id: string, steps: Step[]): void {
    const saved = this.find(id);
    const last = steps.at(-1);
    if (!saved || !last || saved.view.state.seq !== steps[0].before.seq) return;
    const { after: state, hash } = last;
    const waiting = !state.result && state.turn === saved.view.seat;
    const view = { ...saved.view, state, hash, waiting, actedSeq: steps[0].after.seq };
    this.keep({ view, history: endingIn(saved.history, steps), seen: saved.seen });
  }

  forget(id: string): void {
    remove(this.#format(id).key);
    remove(this.conversationKey(id));
  }

  /** Where a match's latest messages are kept, for as long as it is. */
  conversationKey(id: string): string {
    return this.#conversationPrefix + id;
  }

  keepConversation(id: string, conversation: object): void {
    // The match is gone from here if the player has signed out.
    if (this.#keepsMessages && this.find(id)) save({ key: this.conversationKey(id), version: 1 }, conversation);
  }

  #ids(): string[] {
    return keysUnder(this.#prefix).map((key) => key.slice(this.#prefix.length));
  }

  #format(id: string): StoredFormat<SavedMatch | null> {
    return { key: this.#prefix + id, version: 1, revive: reviveMatch };
  }
}
