import { type ReadonlySignal, signal } from '@preact/signals';
import type { Reaction } from '../../../api/social/schemas.ts';
import type { Client } from '../../../client/internal.ts';

const PATH = '/api/matches/:id/reactions';

/** The emoji that players have put on a match's shots. Each seat has at most one on each. */
export class Reactions {
  readonly #client: Client;
  readonly #params: { id: string };
  readonly #all = signal<readonly Reaction[]>([]);
  readonly #newest = signal<Reaction | null>(null);

  readonly all: ReadonlySignal<readonly Reaction[]> = this.#all;
  /** The last to be made while this page was open. */
  readonly newest: ReadonlySignal<Reaction | null> = this.#newest;

  constructor(client: Client, matchId: string) {
    this.#client = client;
    this.#params = { id: matchId };
  }

  hear({ seq, seat, emoji }: Reaction): void {
    const others = this.#all.peek().filter((other) => other.seq !== seq || other.seat !== seat);
    this.#newest.value = { seq, seat, emoji };
    this.#all.value = [...others, { seq, seat, emoji }];
  }

  /** Catches up with those made while this page was closed or cut off. A match plays as well without them. */
  async fetch(): Promise<void> {
    const answer = await this.#client.request('GET', PATH, { params: this.#params }).catch(() => null);
    if (answer) this.#all.value = answer.reactions;
  }

  async send({ seat, ...body }: Reaction): Promise<void> {
    await this.#client.request('PUT', PATH, { params: this.#params, body });
    this.hear({ seat, ...body });
  }
}
