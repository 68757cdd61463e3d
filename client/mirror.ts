import type { Poll, ServerMessage } from '../api/live/schemas.ts';
import type { View, WatchView } from '../api/matches/schemas.ts';
import type { Match, MatchRecord, RecordedAction, Step } from '../shared-sim/internal.ts';
import { ENGINE, hashMatch } from '../shared-sim/internal.ts';
import { takeStep } from './take-step.ts';

export type Update<Shown = View> = {
  view: Shown;
  /** What has been played since the last update, simulated here and checked against the server's hashes. */
  steps: Step[];
  /** The steps could not be checked, so there are none, and the view's state is taken on the server's word. */
  corrected: boolean;
};

/** The requests by which one match is followed. */
export type Source<Shown> = {
  view(signal: AbortSignal): Promise<Shown>;
  record(after: number, signal: AbortSignal): Promise<MatchRecord>;
  socketUrl(): Promise<string>;
  /** A player can report presence and mismatches; a watcher cannot. */
  seat?: {
    poll(presence: { visible: boolean }, signal: AbortSignal): Promise<Poll>;
    reportMismatch(ours: { seq: number; hash: string }): Promise<unknown>;
  };
};

type Options<Shown> = {
  source: Source<Shown>;
  from: Match | undefined;
  onUpdate(update: Update<Shown>): void;
  onError(error: unknown): void;
};

/** Our copy of the server's view of a match, moved on by single actions or else by fetching. */
export class Mirror<Shown extends WatchView> {
  readonly #options: Options<Shown>;
  #view: Shown | undefined;
  /** The view is, or may be, behind the server's. It stays set until a fetch succeeds. */
  #behind = true;
  #fetching: AbortController | undefined;

  constructor(options: Options<Shown>) {
    this.#options = options;
  }

  get rev(): number | undefined {
    return this.#view?.rev;
  }

  /** Fetches the view, after any fetch that is under way. */
  refresh(): void {
    this.#behind = true;
    void this.catchUp();
  }

  /** Gives up any fetch that is under way. The next `catchUp` makes it again. */
  abandonFetch(): void {
    this.#fetching?.abort();
    this.#fetching = undefined;
    this.#behind = true;
  }

  /** Fetches the view, if it is behind and is not being fetched already. */
  async catchUp(): Promise<void> {
    if (this.#fetching) return;
    const fetching = new AbortController();
    this.#fetching = fetching;
    try {
      while (this.#behind) {
        this.#behind = false;
        await this.#fetch(fetching.signal);
      }
    } catch (error) {
      if (fetching.signal.aborted) return;
      this.#behind = true;
      this.#options.onError(error);
    } finally {
      if (this.#fetching === fetching) this.#fetching = undefined;
    }
  }

  /** The very next action of a match in play needs no request. Anything else is left to a fetch. */
  hearAction({ seq, action, hash, rev, deadline, claimableAt }: Extract<ServerMessage, { type: 'action' }>): void {
    const view = this.#view;
    if (view && seq <= view.state.seq) return;
    const isNext = view?.status === 'playing' && seq === view.state.seq + 1 && canSimulate(view);
    const steps = isNext ? verifiedSteps(view.state, [{ ...action, hash }]) : null;
    if (!view || !steps || steps[0].after.result) {
      this.refresh();
      return;
    }

    const state = steps[0].after;
    const { seat, actedSeq } = view as Partial<View>;
    // A pass may be the clock's doing, which only the server knows. A due that it places is not the player's action either.
    const isByHand = action.type === 'shot' || (action.type === 'place' && !view.autoPlace);
    const own = this.#options.source.seat && {
      waiting: state.turn === seat,
      actedSeq: action.seat === seat && isByHand ? seq : actedSeq,
      claimableAt: claimableAt ?? null,
    };
    this.#emit({ view: { ...view, ...own, state, hash, rev, deadline }, steps, corrected: false });
    if (action.seat === seat && action.type === 'pass') this.refresh();
  }

  #emit(update: Update<Shown>): void {
    this.#view = update.view;
    this.#options.onUpdate(update);
  }

  async #fetch(signal: AbortSignal): Promise<void> {
    const { source, from } = this.#options;
    const shown = this.#view;
    const view = await source.view(signal);
    const known = this.#view?.state ?? from ?? view.state;
    const hasMissed = view.state.seq > known.seq;
    const record = hasMissed ? await source.record(known.seq, signal) : null;
    signal.throwIfAborted();

    // An action came by socket meanwhile, so this view may be the older. Otherwise it is taken even if its rev has
    // gone back, as it does when a server is restored from a backup.
    if (this.#view !== shown && view.rev < (this.rev ?? 0)) this.#behind = true;
    else if (JSON.stringify(view) !== JSON.stringify(this.#view)) this.#adopt(view, known, record);
  }

  /** `record` holds what followed the state `recordFrom`. */
  #adopt(view: Shown, recordFrom: Match, record: MatchRecord | null): void {
    const known = this.#view?.state ?? recordFrom;
    const { seq } = view.state;
    if (!canSimulate(view) || seq < known.seq) {
      this.#emit({ view, steps: [], corrected: true });
      return;
    }
    const steps = verifiedSteps(known, record?.actions.slice(known.seq - recordFrom.seq, seq - recordFrom.seq) ?? []);
    const hash = hashMatch(steps?.at(-1)?.after ?? known);
    const corrected = !steps || hash !== view.hash;
    if (corrected) this.#options.source.seat?.reportMismatch({ seq, hash }).catch(() => {});
    this.#emit({ view, steps: corrected ? [] : steps, corrected });
  }
}

function canSimulate({ state }: WatchView): boolean {
  return state.setup.engine <= ENGINE;
}

/** Plays actions here, and gives their steps if every hash is the server's; otherwise null. */
function verifiedSteps(from: Match, actions: RecordedAction[]): Step[] | null {
  const steps: Step[] = [];
  for (const { hash, ...action } of actions) {
    const taken = takeStep(steps.at(-1)?.after ?? from, action);
    if (!taken.ok || taken.step.hash !== hash) return null;
    steps.push(taken.step);
  }
  return steps;
}
