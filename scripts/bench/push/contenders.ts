import { encrypt } from 'web-push';
import { MINUTE } from '../../../api/core/clock.ts';
import { post } from '../../../api/core/jobs/post.ts';
import { beginChange, writeChange } from '../../../api/matches/change.ts';
import { play } from '../../../api/matches/play.ts';
import { loadMatches } from '../../../api/matches/store.ts';
import { Client } from '../../../client/index.ts';
import type { TestServer } from '../../../harness/server.ts';
import type { Table } from './tables.ts';

/** Ends a turn at every table, or pretends to. Returns when each one's wait began, by match id. */
export type Contender = (server: TestServer, tables: Table[]) => Promise<Map<string, number>>;

const AT_ONCE = 64;
/** On a busy machine a shot may time out or be told to come back, as a phone's would. */
const RETRIES = 10;
/** Touches nothing, and so passes the turn. */
const MISS = { placement: 0, angle: 180_000, power: 0 };

export const topicOf = (matchId: string): string => matchId.replaceAll('-', '');

export async function forEachAtOnce<Item>(items: Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  const takeTurns = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, takeTurns));
}

export const allFrom = (time: number, tables: Table[]): Map<string, number> =>
  new Map(tables.map(({ id }) => [id, time]));

/** The least that anything could do: encrypt and POST, with one token and no database. */
const directly: Contender = async ({ context, url }, tables) => {
  const started = Date.now();
  await forEachAtOnce(tables, ({ id, seats: [{ endpoint, p256dh, auth }] }) => {
    const notification = { title: 'Your turn', body: 'Asha missed.', navigate: `${url}/m/${id}`, tag: id };
    const { cipherText } = encrypt(p256dh, auth, JSON.stringify({ web_push: 8030, notification }), 'aes128gcm');
    const Authorization = context.vapid.authorization(new URL(endpoint).origin, url);
    return post(endpoint, { body: cipherText, headers: { Authorization, Topic: topicOf(id) }, seconds: 10 });
  });
  return allFrom(started, tables);
};

/** The outbox's worst case: every turn is in one transaction, so all of them commit at the same instant. */
export const inOneCommit: Contender = async ({ context }, tables) => {
  const ids = tables.map(({ id }) => id);
  let committing = 0;
  await context.prisma.$transaction(
    async (transaction) => {
      for (const match of await loadMatches(transaction, ids)) {
        const change = beginChange(context, match);
        play(change, { type: 'shot', seat: match.state.turn, ...MISS });
        await writeChange(context, change, transaction);
      }
      committing = Date.now();
    },
    { timeout: 5 * MINUTE },
  );
  context.wakeWorker();
  return allFrom(committing, tables);
};

/** Real shots, which compete with their own pushes. Each wait runs from the server's time for the shot. */
const byShots: Contender = async ({ context: { prisma }, url }, tables) => {
  const ids = tables.map(({ id }) => id);
  const [{ seq, state }] = await loadMatches(prisma, ids.slice(0, 1));
  await forEachAtOnce(tables, ({ id, seats }) =>
    new Client({ baseUrl: url, token: seats[state.turn].token }).request('POST', '/api/matches/:id/shots', {
      params: { id },
      body: { seq, ...MISS },
      retries: RETRIES,
    }),
  );
  const shots = await prisma.action.findMany({ where: { seq: seq + 1 }, select: { matchId: true, at: true } });
  return new Map(shots.map(({ matchId, at }) => [matchId, at.getTime()]));
};

export const CONTENDERS = { 'sent directly': directly, 'one commit': inOneCommit, 'shots by HTTP': byShots };
