import { HOUR, SECOND } from '../clock.ts';

/** The status is null if there was no answer in time. The reason is how a refusal's body starts, or why none came. */
export type Answer = { ok: boolean; status: number | null; retryAfterMs: number; reason?: string };
type Sending = { body: Buffer | string; headers: Record<string, string>; seconds: number };

const REASON_BYTES = 300;
const LONGEST_RETRY_AFTER = 24 * HOUR;

function parseRetryAfter(header: string | null): number {
  const milliseconds = /^\d+$/.test(header ?? '') ? Number(header) * SECOND : Date.parse(header ?? '') - Date.now();
  return milliseconds > 0 ? Math.min(milliseconds, LONGEST_RETRY_AFTER) : 0;
}

async function readReason({ body, headers }: Response): Promise<string> {
  const reader = body?.getReader();
  const start = await reader?.read().catch(() => null);
  await reader?.cancel().catch(() => {});
  // Microsoft's push service gives its reason in a header.
  const text = headers.get('x-wns-error-description') ?? start?.value ?? '';
  return Buffer.from(text).toString('utf8', 0, REASON_BYTES).trim();
}

/** POSTs to someone else's server. It follows no redirect, waits only so long, reads little and never throws. */
export async function post(url: URL | string, { body, headers, seconds }: Sending): Promise<Answer> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      body: body as BodyInit,
      headers,
      redirect: 'manual',
      signal: AbortSignal.timeout(seconds * SECOND),
    });
    const { ok, status } = response;
    const retryAfterMs = parseRetryAfter(response.headers.get('retry-after'));
    if (!ok) return { ok, status, retryAfterMs, reason: await readReason(response) };
    await response.body?.cancel();
    return { ok, status, retryAfterMs };
  } catch (error) {
    const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    return { ok: false, status: null, retryAfterMs: 0, reason: cause?.code ?? cause?.message ?? name };
  }
}
