import type { ServerMessage } from '../api/live/schemas.ts';
import type { View, WatchView } from '../api/matches/schemas.ts';
import { ENGINE, hashMatch, type Match, type MatchRecord, type Step } from '../shared-sim/index.ts';
import type { RequestOptions } from './http.ts';
import { verifiedSteps } from './verify.ts';

export type Update<Shown = View> = {
  view: Shown;
  /** What has been played since the last update, simulated here and checked against the server's hashes. */
  steps: Step[];
  /** The steps could not be checked, so there are none, and the view's state is taken on the server's word. */
  corrected: boolean;
};

type Options<Shown> = {
  /** Calls a route under the match's path. */
  request<Answer>(method: string, path: string, options: RequestOptions): Promise<Answer>;
  seated: boolean;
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
  hearAction({ seq, action, hash, rev, deadline }: Extract<ServerMessage, { type: 'action' }>): void {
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
    const own = this.#options.seated && {
      waiting: state.turn === seat,
      actedSeq: action.seat === seat ? seq : actedSeq,
    };
    this.#emit({ view: { ...view, ...own, state, hash, rev, deadline }, steps, corrected: false });
  }

  #emit(update: Update<Shown>): void {
    this.#view = update.view;
    this.#options.onUpdate(update);
  }

  async #fetch(signal: AbortSignal): Promise<void> {
    const { request, from } = this.#options;
    const shown = this.#view;
    const view = await request<Shown>('GET', '', { signal });
    const known = this.#view?.state ?? from ?? view.state;
    const hasMissed = view.state.seq > known.seq;
    const record = hasMissed ? await request<MatchRecord>('GET', `/record?after=${known.seq}`, { signal }) : null;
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
    if (corrected && this.#options.seated) {
      this.#options.request('POST', '/mismatches', { body: { seq, hash } }).catch(() => {});
    }
    this.#emit({ view, steps: corrected ? [] : steps, corrected });
  }
}

function canSimulate({ state }: WatchView): boolean {
  return state.setup.engine <= ENGINE;
}
