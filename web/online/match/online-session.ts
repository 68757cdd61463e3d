import { batch, computed, effect, type ReadonlySignal, type Signal, signal, untracked } from '@preact/signals';
import {
  ApiError,
  type Client,
  type Following,
  followMatch,
  type LiveMessage,
  type Method,
  type Optional,
  type Path,
  type RouteAt,
  type Update,
  type View,
} from '../../../client/internal.ts';
import { type Action, hashMatch, type MatchRecord, type Step } from '../../../shared-sim/index.ts';
import type { Account } from '../../account/account.ts';
import { once } from '../../core/network/once.ts';
import { onReturn } from '../../core/network/returning.ts';
import { isLocked, seatName } from '../../core/network/views.ts';
import { releaseHeld } from '../../core/offline/held-messages.ts';
import { endingIn, type History, holds, isWhole, passesThrough, upTo } from '../../core/offline/history.ts';
import type { Item } from '../../core/offline/outbox-items.ts';
import { isNewer } from '../../core/offline/saved-matches.ts';
import { stepsOfMove } from '../../core/offline/steps-of-move.ts';
import type { Session } from '../../game/session/session.ts';
import type { Timeline } from '../../game/session/timeline.ts';
import { Voice } from '../call/voice.ts';
import { LiveLink } from '../live/link.ts';
import { Conversation } from '../messages/conversation.ts';
import { type Opening, resumeTimeline } from './opening.ts';
import { Reactions } from './reactions.ts';

const MATCH = '/api/matches/:id';
/** Every other route of a match is safe to repeat as it is. */
const COUNTED_EACH_TIME = ['/extensions', '/nudge'];

type MatchRoute<Verb extends Method, At extends string> = RouteAt<Verb, `${typeof MATCH}${At}`>;
type BodyOf<Route extends { body: unknown }> =
  Optional<Route['body']> extends true ? [Route['body']?] : [Route['body']];

/**
 * A match played through the server. The timeline runs ahead of `view` by the player's own moves, which are shown
 * at once. When the server's account parts from it, the server's wins.
 */
export class OnlineSession implements Session {
  readonly account: Account;
  readonly client: Client;
  readonly id: string;
  readonly timeline: Timeline;
  readonly live: LiveLink;
  readonly voice: Voice;
  readonly reactions: Reactions;
  readonly conversation: Conversation;

  /** The match as the server last told it. */
  readonly view: ReadonlySignal<View>;
  /** Up to the timeline's latest state; null while this device lacks some of it. */
  readonly record: ReadonlySignal<MatchRecord | null>;
  /** How many times a hash here differed from the server's, and the server's state was taken. */
  readonly corrections = signal(0);
  /** Why the match can no longer be followed. */
  readonly failure = signal<ApiError | null>(null);

  readonly seats: Session['seats'] = computed(() =>
    this.view.value.players.map((_, seat) => ({
      name: seatName(this.view.value, seat),
      presence: this.live.presenceOf(seat),
    })),
  );
  readonly viewpoint: Session['viewpoint'] = computed(() => this.view.value.seat);
  readonly controlled: Session['controlled'] = computed(() => [this.viewpoint.value]);
  readonly longestGuide: Session['longestGuide'] = computed(() => this.view.value.guide);
  readonly locked: ReadonlySignal<boolean> = computed(() => isLocked(this.view.value));
  readonly unconfirmed: ReadonlySignal<number> = computed(() => this.account.outbox.of('move', this.id).length);
  readonly aim: Session['aim'];
  readonly clock: Session['clock'];
  readonly shareAim: Session['shareAim'];

  readonly #view: Signal<View>;
  readonly #history: Signal<History>;
  #following: Following | undefined;
  /** The player has not been watching, so the next steps to arrive are ones that they missed. */
  #wasAway = true;

  constructor(account: Account, opening: Opening) {
    const { view } = opening;
    this.account = account;
    this.client = account.client;
    this.id = view.id;
    this.view = this.#view = signal(view);
    this.#history = signal(upTo(opening.history, view.state.seq));
    this.record = computed(() => {
      const actions = this.#history.value;
      return isWhole(actions) ? { version: 1, setup: view.state.setup, actions } : null;
    });
    this.timeline = resumeTimeline(opening, this.record.peek());
    this.reactions = new Reactions(this.client, this.id);
    this.live = new LiveLink({
      view: this.view,
      timeline: this.timeline,
      serverNow: () => this.client.serverNow(),
      send: (message) => this.#following?.send(message) ?? false,
    });
    this.voice = new Voice(this);
    this.conversation = new Conversation(this);
    ({ aim: this.aim, clock: this.clock, shareAim: this.shareAim } = this.live);

    // Moves still queued from an earlier visit were watched then.
    const lastQueued = this.#takeUp(account.outbox.of('move', this.id)).at(-1);
    if (lastQueued) this.timeline.finish(lastQueued);
    account.saved.keep({ view, history: upTo(opening.history, view.state.seq), seen: this.timeline.shown.peek().seq });
  }

  /** Follows the match until the function that it returns is called. */
  run(): () => void {
    const { outbox } = this.account;
    const following = followMatch(this.client, this.id, {
      from: this.view.peek().state,
      onMessage: (message) => this.#hearLive(message),
      onConnection: (connection) => {
        this.live.connection.value = connection;
        if (connection === 'offline') return;
        void outbox.send(this.id);
        void this.reactions.fetch();
      },
    });
    this.#following = following;
    void this.#follow(following);
    const isRefused = computed(() => outbox.of('dropped-moves', this.id).length > 0);
    const stops = [
      effect(() => {
        const moves = outbox.of('move', this.id);
        untracked(() => this.#takeUp(moves));
      }),
      effect(() => void (isRefused.value && untracked(() => this.#takeBack()))),
      effect(() => this.#save(this.view.value, this.timeline.shown.value.seq)),
      onReturn(() => {
        this.#wasAway = true;
      }),
      this.conversation.run(),
      () => following.close(),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  /** A move that the rules refuse, such as a second tap on Shoot, changes nothing. */
  act(move: Action): void {
    if (move.type === 'forfeit') throw new TypeError('A match is resigned at the server: use `request`.');
    const { autoPlace, seat } = this.view.peek();
    const before = this.timeline.latest.peek();
    const steps = move.seat === seat ? stepsOfMove(before, move, autoPlace) : [];
    if (steps.length === 0) return;
    const { outbox } = this.account;
    batch(() => {
      outbox.discard(...outbox.of('dropped-moves', this.id));
      outbox.add({ kind: 'move', matchId: this.id, before, move, autoPlace });
      this.#play(steps);
    });
    releaseHeld(outbox, { id: this.id, actedSeq: this.timeline.latest.peek().seq, endedAt: null });
  }

  /** Calls one of this match's routes, such as `/nudge`, and then catches up with whatever that changed. */
  async request<Verb extends Method, At extends Path<Verb, typeof MATCH>>(
    method: Verb,
    path: At,
    ...[body]: BodyOf<MatchRoute<Verb, At>>
  ): Promise<MatchRoute<Verb, At>['answer']> {
    try {
      // The signature has checked all this, but the compiler cannot follow a path that is joined from two.
      const request = this.client.request.bind(this.client) as (...call: unknown[]) => Promise<never>;
      const send = (headers?: object): Promise<never> =>
        request(method, MATCH + path, { params: { id: this.id }, body, headers, retries: 2 });
      if (!COUNTED_EACH_TIME.includes(path)) return await send();
      return await once([this.id, path, this.view.peek().state.seq], (key) => send({ 'Idempotency-Key': key }));
    } finally {
      this.#following?.refresh();
    }
  }

  async #follow(following: Following): Promise<void> {
    try {
      for await (const update of following) {
        batch(() => this.#hear(update));
        if (!this.record.peek()) await this.#fillHistory();
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.failure.value = error;
    }
  }

  #hearLive(message: LiveMessage): void {
    if (message.type === 'aim') this.#wasAway = false;
    if (message.type === 'reaction') this.reactions.hear(message);
    else if (message.type === 'message') this.conversation.hear(message);
    else this.live.hear(message);
  }

  #hear({ view, steps, corrected }: Update): void {
    const history = this.#history.peek();
    const firstUnseen = steps.findIndex((step) => !holds(history, step));
    const isKnown =
      view.hash === this.view.peek().hash || (firstUnseen < 0 && passesThrough(history, view.state.seq, view.hash));
    // As after the server is restored from a backup.
    const hasGoneBack = view.state.seq < this.view.peek().state.seq;
    const wasAway = this.#wasAway || globalThis.document?.hidden;
    this.#wasAway = false;
    this.#view.value = view;
    if (isKnown && !hasGoneBack) return;

    if (corrected || hasGoneBack) {
      this.#history.value = upTo([], view.state.seq);
      this.timeline.jump(view.state);
      this.account.saved.keep({ view, history: [], seen: view.state.seq });
      this.corrections.value++;
      return;
    }
    const unseen = steps.slice(firstUnseen);
    // Moves made here that the server never took give way to what really happened.
    if (unseen[0].before.seq !== this.timeline.latest.peek().seq) this.timeline.jump(unseen[0].before);
    this.#play(wasAway ? unseen.map((step) => ({ ...step, missed: true })) : unseen);
  }

  #play(steps: Step[]): void {
    this.#history.value = endingIn(this.#history.peek(), steps);
    this.timeline.push(...steps);
  }

  /** Plays the queued moves that follow from the latest state: those of an earlier visit, or of another tab. */
  #takeUp(moves: Item<'move'>[]): Step[] {
    return moves.flatMap(({ before, move, autoPlace }) => {
      const latest = this.timeline.latest.peek();
      if (before.seq !== latest.seq || hashMatch(before) !== hashMatch(latest)) return [];
      const steps = stepsOfMove(latest, move, autoPlace);
      this.#play(steps);
      return steps;
    });
  }

  /** After a refusal, nothing that was played ahead of the server stands. */
  #takeBack(): void {
    const { state, hash } = this.view.peek();
    if (hashMatch(this.timeline.latest.peek()) === hash) return;
    this.#history.value = upTo(this.#history.peek(), state.seq);
    this.timeline.jump(state);
    this.#following?.refresh();
  }

  /** If it fails, it is tried again at the next update. */
  async #fillHistory(): Promise<void> {
    const record = await this.client.getRecord(this.id).catch(() => null);
    if (record)
      this.#history.value = this.#history.peek().map((action, index) => action ?? record.actions[index] ?? null);
  }

  #save(view: View, seen: number): void {
    const { saved } = this.account;
    const kept = saved.find(this.id);
    // It is gone if the player has signed out, and must then stay gone.
    if (!kept) return;
    const isAhead = isNewer(kept.view, view) && kept.view.rev >= view.rev;
    saved.keep(isAhead ? { ...kept, seen } : { view, history: upTo(this.#history.peek(), view.state.seq), seen });
  }
}

export type SessionProps = { session: OnlineSession };
