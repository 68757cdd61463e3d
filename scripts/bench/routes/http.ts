// A plain client, so that what is timed is the server and not a test's checks of its answers.
import { Agent, request } from 'node:http';

export type Sent = { token?: string; body?: unknown; headers?: Record<string, string> };
export type Answer = { status: number; headers: Record<string, unknown>; text: string };

const agent = new Agent({ keepAlive: true, timeout: 2000 });

/** A body that is a string goes as CSV, and any other as JSON. */
export function send(method: string, url: string, { token, body, headers }: Sent = {}): Promise<Answer> {
  const isText = typeof body === 'string';
  const all = {
    'Content-Type': isText ? 'text/csv' : 'application/json',
    ...(token && { Authorization: `Bearer ${token}` }),
    ...headers,
  };
  return new Promise((resolve, reject) => {
    request(url, { method, headers: all, agent }, (response) => {
      let text = '';
      response.setEncoding('utf8').on('data', (chunk) => (text += chunk));
      response.on('error', reject);
      response.on('end', () => resolve({ status: response.statusCode ?? 0, headers: response.headers, text }));
    })
      .on('error', reject)
      .end(isText ? body : JSON.stringify(body));
  });
}

/** Throws on a refusal. */
export async function call<Body>(method: string, url: string, token?: string, body?: unknown): Promise<Body> {
  const { status, text } = await send(method, url, { token, body });
  if (status >= 300) throw new Error(`${method} ${url} answered ${status} ${text}`);
  return text ? JSON.parse(text) : (undefined as Body);
}
