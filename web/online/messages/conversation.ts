import { batch, computed, effect, type ReadonlySignal, type Signal, signal, untracked } from '@preact/signals';
import type { Terms } from '../../../api/social/messages/schemas.ts';
import type { ApiError, Message, MessagePage, NewMessage, View } from '../../../client/internal.ts';
import type { Account } from '../../account/account.ts';
import { releaseHeld } from '../../core/offline/held-messages.ts';
import { isDue } from '../../core/offline/outbox.ts';
import type { Item } from '../../core/offline/outbox-items.ts';
import { fieldsOf } from '../../core/storage/revive.ts';
import { load } from '../../core/storage/store.ts';
import type { Timeline } from '../../game/session/timeline.ts';
import type { LiveLink } from '../live/link.ts';

const PAGE = 30;

type Parts = { account: Account; view: ReadonlySignal<View>; timeline: Timeline; live: LiveLink };
/** Oldest first, with no gaps. `next` leads to those before. */
type Known = Pick<MessagePage, 'messages' | 'next'> & { terms: Terms | null };

function revive(value: unknown): Known {
  return Array.isArray(fieldsOf(value).messages) ? (value as Known) : { messages: [], next: null, terms: null };
}

function merged(...lists: Message[][]): Message[] {
  const byId = new Map(lists.flat().map((message) => [message.id, message]));
  return [...byId.values()].sort((a, b) => (a.createdAt < b.createdAt ? -1 : 1));
}

/** The messages of a match and its rematches, as this device knows them. */
export class Conversation {
  readonly #parts: Parts;
  readonly #params: { id: string };
  readonly #known: Signal<Known>;
  /** Those that came by socket, or as an answer, since the last fetch began. They may follow a gap. */
  readonly #heard = signal<Message[]>([]);
  /** The time of the newest that has been read on this page, whether or not the server knows yet. */
  readonly #readTo = signal('');
  /** Fetches run one after another, so that an older answer never replaces a newer. */
  #fetching: Promise<unknown> = Promise.resolve();
  #isRefreshQueued = false;
  #isBehind = false;

  readonly isOpen = signal(false);
  /** Why there may be messages that are not shown. */
  readonly failure = signal<ApiError | null>(null);
  readonly draftName: string;
  readonly messages: ReadonlySignal<Message[]> = computed(() => merged(this.#heard.value, this.#known.value.messages));
  readonly unread: ReadonlySignal<Message[]> = computed(() =>
    this.messages.value.filter(({ unread, createdAt }) => unread && createdAt > this.#readTo.value),
  );
  readonly hasEarlier: ReadonlySignal<boolean> = computed(() => this.#known.value.next !== null);
  /** A guess, until the server has said. */
  readonly terms: ReadonlySignal<Terms> = computed(
    () => this.#known.value.terms ?? { allows: this.#parts.view.value.rated ? 'phrases' : 'text', strangers: null },
  );
  /** Whether there is anything to read or anyone to write to. */
  readonly isOffered: ReadonlySignal<boolean> = computed(() => {
    const { view, live } = this.#parts;
    const isSettled =
      this.#known.value.terms !== null || live.connection.value === 'offline' || this.failure.value !== null;
    const mayWrite = isSettled && this.terms.value.allows !== 'nothing' && view.value.players.length > 1;
    return mayWrite || this.messages.value.length + this.unsent.value.length > 0;
  });
  /** Less the one on its way, if the server has it and only the answer is missing. */
  readonly unsent: ReadonlySignal<Item<'message'>[]> = computed(() => {
    const queued = this.#parts.account.outbox.of('message', this.#params.id);
    const sending = queued.find(isDue);
    return queued.filter((each) => each !== sending || !this.#hasComeBack(each));
  });

  constructor(parts: Parts) {
    const { id } = parts.view.peek();
    this.#parts = parts;
    this.#params = { id };
    this.draftName = `message:${id}`;
    this.#known = signal(load({ key: parts.account.saved.conversationKey(id), version: 1, revive }));
  }

  /** Keeps up with the server until the function that it returns is called. */
  run(): () => void {
    const { account, view, live } = this.#parts;
    let last = view.peek();
    const stops = [
      effect(() => {
        if (live.connection.value !== 'offline') void this.#refresh();
      }),
      // A message, a reading and an agreement each raise the rev. So does a shot, which alone is not worth a fetch.
      effect(() => {
        const now = view.value;
        const isOnlyShot = now.rev === last.rev + 1 && now.state.seq > last.state.seq;
        if (now.rev !== last.rev && (!isOnlyShot || this.#isBehind)) void this.#refresh();
        last = now;
        untracked(() => releaseHeld(account.outbox, now));
      }),
      effect(() => {
        const stored = account.outbox.storedMessage.value;
        if (stored?.matchId === last.id) untracked(() => this.hear(stored));
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  isOwn({ player }: Message): boolean {
    const { players, seat } = this.#parts.view.value;
    return player.id === players[seat]?.id;
  }

  hear(message: Message): void {
    this.#heard.value = [...this.#heard.peek(), message];
  }

  send(words: Omit<NewMessage, 'seq'>, held = false): void {
    const { account, timeline } = this.#parts;
    const after = this.messages.peek().at(-1)?.createdAt ?? '';
    account.outbox.add({
      kind: 'message',
      matchId: this.#params.id,
      body: { ...words, seq: timeline.latest.peek().seq },
      after,
      held,
    });
  }

  /** This message and all before it. If the server does not hear, it is told again after the next fetch. */
  markRead({ id, createdAt }: Message): void {
    if (createdAt > this.#readTo.peek()) this.#readTo.value = createdAt;
    const request = { params: this.#params, body: { upTo: id }, keepalive: true };
    this.#parts.account.client.request('PUT', '/api/matches/:id/messages/read', request).catch(() => {});
  }

  async consent(agree: boolean): Promise<void> {
    const request = { params: this.#params, body: { agree } };
    const terms = await this.#parts.account.client.request('PUT', '/api/matches/:id/messages/consent', request);
    this.#known.value = { ...this.#known.peek(), terms };
  }

  fetchEarlier(): Promise<void> {
    return this.#inTurn(async () => {
      const { next: cursor } = this.#known.peek();
      if (cursor === null) return;
      const { messages, next } = await this.#fetchPage(cursor);
      const known = this.#known.peek();
      this.#known.value = { ...known, messages: merged(messages, known.messages), next };
    });
  }

  /** Back to the start of this match, for its replay. */
  async fetchWholeMatch(): Promise<void> {
    await this.#fetching;
    const { createdAt } = this.#parts.view.peek();
    while (this.hasEarlier.peek() && this.#known.peek().messages[0].createdAt >= createdAt) await this.fetchEarlier();
  }

  #hasComeBack({ body, after }: Item<'message'>): boolean {
    return this.messages.value.some(
      (message) =>
        message.createdAt > after &&
        this.isOwn(message) &&
        (body.phrase ? message.phrase === body.phrase : message.text === body.text),
    );
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#fetching.then(work);
    this.#fetching = done.catch(() => {});
    return done;
  }

  #fetchPage(cursor?: string): Promise<MessagePage> {
    const query = { order: 'newest', limit: PAGE, cursor } as const;
    return this.#parts.account.client.request('GET', '/api/matches/:id/messages', {
      params: this.#params,
      query,
      retries: 2,
    });
  }

  /** A match plays as well without it, so a failure is said in the sheet and waits for the next change. */
  async #refresh(): Promise<void> {
    if (this.#isRefreshQueued) return;
    this.#isRefreshQueued = true;
    await this.#inTurn(async () => {
      this.#isRefreshQueued = false;
      this.#isBehind = true;
      const covered = this.#heard.peek().length;
      const page = await this.#fetchPage();
      this.#isBehind = false;
      batch(() => {
        this.failure.value = null;
        this.#takeNewest(page);
        this.#heard.value = this.#heard.peek().slice(covered);
      });
    }).catch((error: ApiError) => {
      this.failure.value = error;
    });
  }

  #takeNewest({ messages, next, ...terms }: MessagePage): void {
    const newest: Known = { messages: merged(messages), next, terms };
    const known = this.#known.peek();
    const joinsAt = next === null ? -1 : known.messages.findIndex(({ id }) => id === newest.messages[0].id);
    // These are not fetched again, so a mark on them would outlast a reading on another device.
    const earlier = known.messages.slice(0, Math.max(0, joinsAt)).map((message) => ({ ...message, unread: false }));
    this.#known.value =
      earlier.length > 0 ? { messages: [...earlier, ...newest.messages], next: known.next, terms } : newest;
    this.#parts.account.saved.keepConversation(this.#params.id, newest);
    const unreported = messages.find(({ unread, createdAt }) => unread && createdAt <= this.#readTo.peek());
    if (unreported) this.markRead(unreported);
  }
}

export type ConversationProps = { conversation: Conversation };
