// The most that one caller can do within the limits, one load for each kind of harm.
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import type { CompetitionView } from '../../../api/competitions/schemas.ts';
import { DAY } from '../../../api/core/clock.ts';
import { limit } from '../../../api/core/limits.ts';
import { dateOf } from '../../../api/rankings/daily/days.ts';
import { signUp, startMatch } from '../../../harness/players.ts';
import { startServer } from '../../../harness/server.ts';
import {
  type Action,
  applyAction,
  COMPUTER,
  chooseAction,
  computerSeed,
  createMatch,
  dailyBoard,
  makeRecord,
  replay,
} from '../../../shared-sim/internal.ts';
import { type Answer, call, send } from './http.ts';
import type { Load } from './load.ts';

const HOLD_MS = 3000;

const times = <Value>(count: number, make: (index: number) => Promise<Value>): Promise<Value[]> =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));

/** Gives what sends them all at once, and throws unless each gets this status. */
function burst(count: number, expected: number, ask: (index: number) => Promise<Answer>): () => Promise<void> {
  return async () => {
    const wrong = (await times(count, ask)).find(({ status }) => status !== expected);
    if (wrong) throw new Error(`It answered ${wrong.status}, not ${expected}: ${wrong.text.slice(0, 300)}`);
  };
}

/** Writes each text on a connection of its own, reads nothing, and hangs up after a while. */
async function holdOpen(url: string, texts: string[]): Promise<void> {
  const open = (): Socket => connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  const sockets = texts.map((text) => {
    const socket = open().pause();
    socket.write(text);
    return socket;
  });
  await sleep(HOLD_MS);
  for (const socket of sockets) socket.destroy();
}

async function openSocket(url: string, query: string, token?: string): Promise<WebSocket> {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/live?${query}`, { headers });
  await once(socket, 'message');
  return socket.on('error', () => {});
}

/** As many hard shots that touch nothing as an attempt may have, and then the solution. */
function longAttempt(day: number): Action[] {
  const { setup, solution } = dailyBoard(day);
  for (let angle = 0; ; angle += 1000) {
    const miss: Action = { type: 'shot', seat: 0, placement: 0, angle, power: 5000 };
    const withMisses = (count: number): Action[] => [...Array(count).fill(miss), ...solution];
    const played = replay({ version: 1, setup, actions: withMisses(1) });
    if (played.ok && played.match.result?.reason === 'cleared') return withMisses(limit.dailyActions - solution.length);
  }
}

function* winsAgainstMaster(): Generator<object> {
  for (let seed = 1; ; seed++) {
    const created = createMatch({ rules: 'casual', seed });
    if (!created.ok) throw new Error(created.message);
    let { match } = created;
    const actions: Action[] = [];
    while (!match.result) {
      const action = chooseAction(match, 'master', computerSeed(match));
      const applied = applyAction(match, action);
      if (!applied.ok) throw new Error(applied.message);
      actions.push(action);
      match = applied.match;
    }
    if (match.result.winner === 0)
      yield { level: 'master', computer: COMPUTER, record: makeRecord(match.setup, actions) };
  }
}

function unreadExports(): Load {
  let tokens: string[] = [];
  return {
    name: 'load: 60 unread exports of 5 MB from each of nine players',
    async seed(storage) {
      const server = await startServer(storage);
      const actions = longAttempt(0);
      tokens = await times(9, async () => {
        const { id: playerId, token } = await signUp(server.url, 'Asha');
        const data = Array.from({ length: 80 }, (_, day) => ({ playerId, day, score: 1, actions, sentAt: new Date() }));
        await server.context.prisma.dailyAttempt.createMany({ data });
        return token;
      });
      await server.stop();
    },
    async prepare({ url }) {
      const heads = tokens.map(
        (token) => `GET /api/me/export HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${token}\r\n\r\n`,
      );
      return () => holdOpen(url, Array(60).fill(heads).flat());
    },
  };
}

export const LOADS: Load[] = [
  {
    name: 'load: 600 questions of 4,000 letters',
    async prepare({ url }) {
      const { id, asha, ben } = await startMatch(url);
      await ben.post(`/api/matches/${id}/resignation`).expect(200);
      const sent = { token: asha.token, body: { text: 'x'.repeat(limit.textCodeUnits) } };
      return burst(600, 400, () => send('PUT', `${url}/api/matches/${id}/question`, sent));
    },
  },
  {
    name: 'load: every past daily board',
    async prepare({ url }) {
      const days = Math.floor((Date.now() - Date.parse(dateOf(0))) / DAY);
      return burst(Math.min(days, 1000), 200, (day) => send('GET', `${url}/api/daily/${dateOf(day)}`));
    },
  },
  {
    name: 'load: 500 polls of a league',
    async prepare({ url }) {
      const { token } = await signUp(url, 'Secretary');
      const terms = { name: 'League', kind: 'league', plays: false };
      const path = `${url}/api/competitions/${(await call<CompetitionView>('POST', `${url}/api/competitions`, token, terms)).id}`;
      const names = Array.from({ length: limit.leagueEntrants }, (_, index) => `Member ${index + 1}`);
      await call('POST', `${path}/roster`, token, names.join('\n'));
      await call('POST', `${path}/start`, token);
      const followed = `${url}/api/follow/${(await call<CompetitionView>('PUT', `${path}/follow-link`, token)).followToken}`;
      const headers = { 'If-None-Match': String((await send('GET', followed)).headers.etag) };
      return burst(500, 304, () => send('GET', followed, { headers }));
    },
  },
  unreadExports(),
  {
    name: 'load: 20 sockets aiming at 200 watchers',
    async prepare({ url }) {
      const { id, asha } = await startMatch(url);
      const { watchToken } = (await asha.put(`/api/matches/${id}/watch-link`).expect(200)).body;
      const watchers = await times(limit.watchersPerMatch, () => openSocket(url, `watch=${watchToken}`));
      const aimers = await times(limit.socketsPerPlayer, () => openSocket(url, `match=${id}`, asha.token));
      return async () => {
        for (let placement = 0; placement < (HOLD_MS / 1000) * limit.aimsPerSecond; placement++) {
          for (const socket of aimers) socket.send(JSON.stringify({ type: 'aim', seq: 0, placement, pull: null }));
          await sleep(1000 / limit.aimsPerSecond);
        }
        for (const socket of [...watchers, ...aimers]) socket.terminate();
      };
    },
  },
  {
    name: 'load: 119 long daily attempts',
    async prepare({ url }) {
      const sent = { token: (await signUp(url, 'Asha')).token, body: { actions: longAttempt(3) } };
      return burst(119, 201, () => send('POST', `${url}/api/daily/${dateOf(3)}/attempts`, sent));
    },
  },
  {
    name: "load: a counted computer win eight times, and another player's",
    async prepare({ url }) {
      const [asha, ben] = [await signUp(url, 'Asha'), await signUp(url, 'Ben')];
      const [counted, fresh] = winsAgainstMaster();
      const sent = [...Array(8).fill({ token: asha.token, body: counted }), { token: ben.token, body: fresh }];
      await call('POST', `${url}/api/computer-wins`, asha.token, counted);
      return burst(sent.length, 200, (index) => send('POST', `${url}/api/computer-wins`, sent[index]));
    },
  },
  {
    name: 'load: 900 half-sent bodies',
    async prepare({ url }) {
      const half = (path: string, bytes: number): string =>
        `POST ${path} HTTP/1.1\r\nHost: x\r\nContent-Length: ${bytes}\r\n\r\n${' '.repeat(bytes / 2)}`;
      const kinds = [half('/api/computer-wins', limit.recordBodyBytes), half('/api/players', limit.bodyBytes)];
      return () => holdOpen(url, Array(450).fill(kinds).flat());
    },
  },
];
