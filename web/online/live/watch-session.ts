import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import {
  ApiError,
  type Client,
  type Following,
  type Update,
  type WatchView,
  watchMatch,
} from '../../../client/internal.ts';
import { onlineText } from '../../core/text/online.ts';
import type { Session } from '../../game/session/session.ts';
import { Timeline } from '../../game/session/timeline.ts';
import { LiveLink } from './link.ts';

function nameOf(player: WatchView['players'][number]): string {
  if (!player) return onlineText.freeSeat;
  return player.deleted ? onlineText.formerPlayer : player.name;
}

/** A match seen through its watch link. It controls no seat. */
export class WatchSession implements Session {
  readonly client: Client;
  readonly token: string;
  readonly view: Signal<WatchView>;
  readonly timeline: Timeline;
  readonly live: LiveLink;
  /** Why the match can no longer be watched. */
  readonly failure = signal<ApiError | null>(null);

  readonly names: ReadonlySignal<string[]> = computed(() => this.view.value.players.map(nameOf));
  readonly seats: Session['seats'] = computed(() =>
    this.names.value.map((name, seat) => ({ name, presence: this.live.presenceOf(seat) })),
  );
  readonly controlled: Session['controlled'] = signal([]);
  readonly viewpoint = signal(0);
  readonly longestGuide: Session['longestGuide'] = signal('off');
  readonly locked: ReadonlySignal<boolean> = computed(() => this.view.value.status === 'open');
  readonly aim: Session['aim'];
  readonly clock: Session['clock'];

  constructor(client: Client, token: string, view: WatchView) {
    this.client = client;
    this.token = token;
    this.view = signal(view);
    this.timeline = new Timeline(view.state);
    this.live = new LiveLink({
      view: this.view,
      timeline: this.timeline,
      serverNow: () => client.serverNow(),
      send: () => false,
    });
    ({ aim: this.aim, clock: this.clock } = this.live);
  }

  /** Follows the match until the function that it returns is called. */
  run(): () => void {
    const following = watchMatch(this.client, this.token, {
      from: this.view.peek().state,
      onMessage: (message) => this.live.hear(message),
      onConnection: (connection) => {
        this.live.connection.value = connection;
      },
    });
    void this.#follow(following);
    return () => following.close();
  }

  act(): void {
    throw new TypeError('A watcher has no seat.');
  }

  async #follow(following: Following<WatchView>): Promise<void> {
    try {
      for await (const update of following) batch(() => this.#hear(update));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.failure.value = error;
    }
  }

  #hear({ view, steps, corrected }: Update<WatchView>): void {
    this.view.value = view;
    if (corrected) this.timeline.jump(view.state);
    else this.timeline.push(...steps);
  }
}
