import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Client, View } from '../../../client/internal.ts';
import type { RecordedAction } from '../../../shared-sim/index.ts';
import { appClient } from '../../core/network/app-client.ts';
import { matchHref, seatName } from '../../core/network/views.ts';
import { demoText } from '../../core/text/demo.ts';
import type { Report } from './report.ts';

export type DemoPhone = { name: string; client: Client; url: string };

/** A stored action with the server's hash, and what each phone made of it; undefined until it has. */
export type Entry = { seq: number; by: string; action: RecordedAction; phoneHashes: (string | undefined)[] };

/** With a token of its own a client neither sends nor accepts a cookie. `keepalive` lets a request outlive the page. */
function standIn(): Client {
  return appClient(null, { everyRequest: () => ({ keepalive: true }) });
}

/** A real match between two players who are made for it, and deleted after it. */
export class DemoMatch {
  readonly phones: DemoPhone[];
  /** The phone whose move it is. */
  readonly turn = signal<number | null>(null);
  readonly #stored = signal<{ view: View; actions: RecordedAction[] } | null>(null);
  readonly #phoneHashes = signal<Record<string, string>>({});
  #fetching = Promise.resolve();

  /** The newest first. */
  readonly entries: ReadonlySignal<Entry[]> = computed(() => {
    if (!this.#stored.value) return [];
    const { view, actions } = this.#stored.value;
    const entryOf = (action: RecordedAction, index: number): Entry => ({
      seq: index + 1,
      by: seatName(view, action.seat),
      action,
      phoneHashes: this.phones.map((_, phone) => this.#phoneHashes.value[[view.id, phone, index + 1].join()]),
    });
    return actions.map(entryOf).reverse();
  });

  private constructor(phones: DemoPhone[]) {
    this.phones = phones;
  }

  static async start(): Promise<DemoMatch> {
    const players = demoText.names.map((name) => ({ name, client: standIn() }));
    await Promise.all(players.map(({ name, client }) => client.createPlayer(name)));
    const [host, guest] = players;
    const view = await host.client.createMatch({ format: 'one-board' });
    await guest.client.join(view.code as string);
    const seat = async (player: Omit<DemoPhone, 'url'>): Promise<DemoPhone> => {
      const { ticket } = await player.client.issueTicket();
      return { ...player, url: `${matchHref(view)}#${new URLSearchParams({ ticket })}` };
    };
    return new DemoMatch(await Promise.all(players.map(seat)));
  }

  hear(phone: number, { matchId, confirmed, hasTurn, hashes }: Report): void {
    if (hasTurn) this.turn.value = phone;
    else if (this.turn.peek() === phone) this.turn.value = null;
    const added = Object.entries(hashes).map(([seq, hash]) => [[matchId, phone, seq].join(), hash]);
    this.#phoneHashes.value = { ...this.#phoneHashes.peek(), ...Object.fromEntries(added) };
    // A failure needs no handling: the next report asks again.
    this.#fetching = this.#fetching.then(() => this.#fetchStored(matchId, confirmed)).catch(() => {});
  }

  end(): void {
    for (const { client } of this.phones) client.request('DELETE', '/api/me').catch(() => {});
  }

  /** The phones may have gone on to a rematch, so the match is whichever they last spoke of. */
  async #fetchStored(matchId: string, seq: number): Promise<void> {
    const { client } = this.phones[0];
    const stored = this.#stored.peek();
    const known = stored?.view.id === matchId ? stored : { view: await client.getMatch(matchId), actions: [] };
    if (known === stored && known.actions.length >= seq) return;
    const { actions } = await client.getRecord(matchId, known.actions.length);
    this.#stored.value = { view: known.view, actions: [...known.actions, ...actions] };
  }
}
