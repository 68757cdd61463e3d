import { execSync, fork } from 'node:child_process';
import { type EventEmitter, once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import pg from 'pg';
import { packageFile } from '../../../api/core/package.ts';
import type { View } from '../../../api/matches/schemas.ts';
import { freePort } from '../../../harness/ports.ts';
import { spawnServer } from '../../../harness/process.ts';
import type { Match, Shot } from '../../../shared-sim/index.ts';
import { call } from '../routes/http.ts';

export type Move = { seq: number; seat: number; shot: Shot };
export type Game = { state: Match; play(move: Move): Promise<Match> };

export type Contender = {
  pid: number;
  /** Ours racks its own board, and the peer is then given the same. */
  open(state?: Match): Promise<Game>;
  /** Resolves once every move that has been answered is in the database. */
  written(): Promise<void>;
};

export async function startOurs(DATABASE_URL: string): Promise<Contender> {
  const { url, pid } = await spawnServer({ DATABASE_URL, NODE_ENV: 'production' });
  return {
    pid,
    async open(): Promise<Game> {
      const signUp = async (): Promise<string> =>
        (await call<{ token: string }>('POST', `${url}/api/players`, undefined, { name: 'Player' })).token;
      const tokens = [await signUp(), await signUp()];
      const { id, code } = await call<View>('POST', `${url}/api/matches`, tokens[0], {});
      const { state } = await call<View>('POST', `${url}/api/invites/${code}/accept`, tokens[1]);
      const play = async ({ seq, seat, shot }: Move): Promise<Match> =>
        (await call<{ state: Match }>('POST', `${url}/api/matches/${id}/shots`, tokens[seat], { seq, ...shot })).state;
      return { state, play };
    },
    written: async () => {},
  };
}

const FOLDER = packageFile('scripts/bench/peer/boardgame');

export async function startPeer(databaseUrl: string): Promise<Contender> {
  if (!existsSync(join(FOLDER, 'node_modules'))) execSync('npm ci --ignore-scripts', { cwd: FOLDER });
  const program = join(FOLDER, 'server.mjs');
  const connect: (url: string, options: object) => EventEmitter = createRequire(program)('socket.io-client').io;
  const port = String(await freePort());
  const sim = pathToFileURL(packageFile('dist/shared-sim/index.js')).href;
  const child = fork(program, [sim, databaseUrl, port], { execArgv: [], env: { NODE_ENV: 'production' } });
  process.once('exit', () => child.kill('SIGKILL'));
  await once(child, 'message');
  const url = `http://127.0.0.1:${port}`;
  const database = new pg.Pool({ connectionString: databaseUrl }).on('error', () => {});
  const answered = new Map<string, number>();

  const lobby = <Answer>(path: string, body: object): Promise<Answer> =>
    call<Answer>('POST', `${url}/games/carrom/${path}`, undefined, body);

  async function open(state?: Match): Promise<Game> {
    const { matchID } = await lobby<{ matchID: string }>('create', { numPlayers: 2, setupData: state });
    const sit = async (playerID: string): Promise<string> =>
      (await lobby<{ playerCredentials: string }>(`${matchID}/join`, { playerID, playerName: 'Player' }))
        .playerCredentials;
    const credentials = [await sit('0'), await sit('1')];
    // One socket serves both seats, which saves it a broadcast.
    const socket = connect(`${url}/carrom`, { transports: ['websocket'], forceNew: true });
    socket.emit('sync', matchID, '0', credentials[0], 2);
    await once(socket, 'matchData');
    async function play({ seq, seat, shot }: Move): Promise<Match> {
      const payload = { type: 'shoot', args: [shot], playerID: `${seat}`, credentials: credentials[seat] };
      socket.emit('update', { type: 'MAKE_MOVE', payload }, seq, matchID, `${seat}`);
      const [, { G }] = await once(socket, 'update');
      answered.set(matchID, G.seq);
      return G;
    }
    return { state: state as Match, play };
  }

  async function written(): Promise<void> {
    const unwritten = `SELECT FROM "Games" JOIN unnest($1::text[], $2::int[]) AS answered (id, seq) USING (id)
      WHERE (state->>'_stateID')::int < seq`;
    while ((await database.query(unwritten, [[...answered.keys()], [...answered.values()]])).rowCount) await sleep(2);
    answered.clear();
  }
  return { pid: child.pid as number, open, written };
}
