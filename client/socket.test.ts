import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { limit } from '../api/core/limits.ts';
import { LastingSocket } from './socket.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** `onOpen` plays the server's part for each socket that is tried. */
function connect(onOpen) {
  const seen = { tries: [], heard: [], downs: 0 };
  class Wire extends EventTarget {
    readyState = 1;
    answersPings = false;
    constructor() {
      super();
      seen.tries.push(this);
      queueMicrotask(() => onOpen(this));
    }
    say(data) {
      this.dispatchEvent(new MessageEvent('message', { data }));
    }
    send() {
      if (this.answersPings) queueMicrotask(() => this.say('{"type":"heartbeat"}'));
    }
    close() {
      this.readyState = 3;
      this.dispatchEvent(new Event('close'));
    }
  }
  const socket = new LastingSocket({
    WebSocket: Wire,
    url: async () => '',
    onMessage: ({ type }) => seen.heard.push(type),
    onDown: () => seen.downs++,
  });
  return { socket, seen };
}

test('a quiet socket that answers pings is kept, and one that stalls is given up within a heartbeat', async () => {
  const { seen } = connect((wire) => {
    wire.answersPings = seen.tries.length === 1;
    wire.say('{"type":"sync"}');
  });
  await vi.advanceTimersByTimeAsync(60_000);
  expect([seen.tries.length, seen.downs]).toEqual([1, 0]);
  seen.tries[0].answersPings = false;
  await vi.advanceTimersByTimeAsync(limit.heartbeatSeconds * 1000);
  expect([seen.tries.length, seen.downs]).toEqual([2, 1]);
});

test('it backs off from a server that closes every socket as soon as it has opened', async () => {
  const { seen } = connect((wire) => {
    wire.say('{"type":"sync"}');
    wire.close();
  });
  await vi.advanceTimersByTimeAsync(60_000);
  expect(seen.tries.length).toBeGreaterThan(5);
  expect(seen.tries.length).toBeLessThan(15);
});

test('what is not a message is ignored', async () => {
  const { seen } = connect((wire) => {
    for (const text of ['<html>', 'null', '7', '{"type":"sync"}']) wire.say(text);
  });
  await vi.advanceTimersByTimeAsync(0);
  expect(seen.heard).toEqual(['sync']);
});

test('once closed, it leaves nothing running', async () => {
  const { socket, seen } = connect((wire) => wire.say('{"type":"sync"}'));
  await vi.advanceTimersByTimeAsync(0);
  socket.close();
  expect([vi.getTimerCount(), seen.downs, socket.send({ type: 'ping' })]).toEqual([0, 0, false]);
});
