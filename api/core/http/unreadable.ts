// Node answers a request that it cannot parse with a bare status, before the app sees it.
import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { limit } from '../limits.ts';
import { Problem } from '../problems.ts';

function problemFor({ code }: NodeJS.ErrnoException): Problem {
  if (code !== 'HPE_HEADER_OVERFLOW')
    return new Problem('malformed', 'The request is not HTTP, or did not arrive whole.');
  return new Problem('headers_too_large', `The address and headers are over the ${limit.headerBytes} bytes allowed.`);
}

/** For a server's `clientError`. An idle connection that times out is closed with a 408, which a browser retries. */
export function refuseUnreadable(error: NodeJS.ErrnoException, socket: Duplex): void {
  // Bytes that are still to be written belong to an earlier answer, and must not be broken into.
  if (socket.writable && socket.writableLength === 0) socket.write(answerTo(error));
  socket.destroy();
}

function answerTo(error: NodeJS.ErrnoException): string {
  if (error.code === 'ERR_HTTP_REQUEST_TIMEOUT') return 'HTTP/1.1 408 Request Timeout\r\nConnection: close\r\n\r\n';
  const problem = problemFor(error);
  const body = JSON.stringify(problem);
  const headers = { ...problem.headers, 'Content-Length': Buffer.byteLength(body), Connection: 'close' };
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
  return [`HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}`, ...lines, '', body].join('\r\n');
}
