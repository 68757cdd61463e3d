import { Agent, request } from 'node:http';
import type { Random } from '../traffic.ts';

const MISHAPS = ['request dropped', 'answer dropped', 'request repeated'];
/** Each of them befalls one request in this many. */
const ONE_IN = 100;

const agent = new Agent({ keepAlive: true });

/** As much of `fetch` as the client uses, at a fraction of its cost. */
function send(url: string, { method, headers, body, signal }: RequestInit = {}): Promise<Response> {
  return new Promise((resolve, reject) => {
    const options = { method, headers: headers as Record<string, string>, signal: signal ?? undefined, agent };
    request(url, options, (answer) => {
      const status = answer.statusCode ?? 0;
      const headers = { get: (name: string) => answer.headers[name] ?? null };
      const text = async (): Promise<string> => Buffer.concat(await answer.toArray()).toString();
      text().then(
        (whole) => resolve({ ok: status < 300, status, headers, text: async () => whole } as Response),
        reject,
      );
    })
      .on('error', reject)
      .end(body ?? undefined);
  });
}

/** A `fetch` that sends each request to any of the nodes, and now and then loses or repeats one. */
export function unreliableFetch(nodeUrls: string[], random: Random, count: (event: string) => void): typeof fetch {
  return async (url, init) => {
    const { pathname, search } = new URL(String(url));
    async function sendToAny(): Promise<Response> {
      const response = await send(nodeUrls[random(nodeUrls.length)] + pathname + search, init);
      if (response.status >= 500) count(`answered ${response.status}`);
      return response;
    }
    const mishap = MISHAPS[random(ONE_IN)];
    if (!mishap) return sendToAny();
    count(mishap);
    if (mishap === 'request repeated') return Promise.any([sendToAny(), sendToAny()]);
    if (mishap === 'answer dropped') await sendToAny();
    throw new Error(mishap);
  };
}
