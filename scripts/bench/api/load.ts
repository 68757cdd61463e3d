import { Agent, request } from 'node:http';
import type { Match } from '../../../shared-sim/index.ts';
import { blindShot, seededRandom } from '../../traffic.ts';

export type Table = { id: string; tokens: string[]; state: Match };
/** One request, which resolves to false if there was nothing to send. */
export type Step = () => Promise<boolean>;

const agent = new Agent({ keepAlive: true, timeout: 2000 });
const random = seededRandom(1);

export function call<Answer>(method: string, url: string, token?: string, body?: object): Promise<Answer> {
  const headers = { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) };
  return new Promise((resolve, reject) => {
    request(url, { method, headers, agent }, (response) => {
      let text = '';
      response.setEncoding('utf8').on('data', (chunk) => (text += chunk));
      response.on('end', () =>
        (response.statusCode ?? 0) < 300 ? resolve(JSON.parse(text)) : reject(new Error(text)),
      );
    })
      .on('error', reject)
      .end(JSON.stringify(body));
  });
}

export async function openTable(url: string, options: object = {}, known?: string[]): Promise<Table> {
  const signUp = async (): Promise<string> =>
    (await call<{ token: string }>('POST', `${url}/api/players`, undefined, { name: 'Player' })).token;
  const tokens = known ?? [await signUp(), await signUp()];
  const { id, code } = await call<{ id: string; code: string }>('POST', `${url}/api/matches`, tokens[0], options);
  const { state } = await call<{ state: Match }>('POST', `${url}/api/invites/${code}/accept`, tokens[1]);
  return { id, tokens, state };
}

export const openTables = (url: string, count: number): Promise<Table[]> =>
  Promise.all(Array.from({ length: count }, () => openTable(url)));

/** A firm shot into the table's match, or into its players' next if that is over. The bare server sends no state back. */
export function shooter(url: string, table: Table, shot = (state: Match) => blindShot(state, random)): Step {
  return async () => {
    if (table.state.result) {
      Object.assign(table, await openTable(url, {}, table.tokens));
      return false;
    }
    const { id, tokens, state } = table;
    const answer = await call<{ seq: number; state?: Match }>(
      'POST',
      `${url}/api/matches/${id}/shots`,
      tokens[state.turn],
      { seq: state.seq, ...shot(state) },
    );
    table.state = answer.state ?? { ...state, seq: answer.seq };
    return true;
  };
}

export type Sample = { seconds: number; latencies: number[] };

/** Runs the steps side by side, each `times` times in a row. */
export async function measure(steps: Step[], times: number): Promise<Sample> {
  const latencies: number[] = [];
  const startedAt = performance.now();
  await Promise.all(
    steps.map(async (step) => {
      for (let done = 0; done < times; done++) {
        const sentAt = performance.now();
        if (await step()) latencies.push(performance.now() - sentAt);
      }
    }),
  );
  return { seconds: (performance.now() - startedAt) / 1000, latencies };
}

/** Short turns, over and over, so that whatever else the machine is doing falls on all alike. The first third warms up. */
export async function interleave(contenders: Step[][], rounds: number, times: number): Promise<Sample[]> {
  const totals = contenders.map((): Sample => ({ seconds: 0, latencies: [] }));
  for (let round = -Math.ceil(rounds / 2); round < rounds; round++) {
    for (const [index, steps] of contenders.entries()) {
      const { seconds, latencies } = await measure(steps, times);
      if (round < 0) continue;
      totals[index].seconds += seconds;
      totals[index].latencies.push(...latencies);
    }
  }
  return totals;
}
