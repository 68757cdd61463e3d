import { h, render } from 'preact';
import { act } from 'preact/test-utils';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ApiError } from '../../../client/internal.ts';
import { ON_RETURN, useAnswer } from './use-answer.ts';

const OFFLINE = new ApiError({ status: 0, code: 'network', detail: '' });
const GONE = new ApiError({ status: 404, code: 'not_found', detail: '' });

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('document', Object.assign(new EventTarget(), { hidden: false }));
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const wait = (milliseconds = 0) => act(async () => void (await vi.advanceTimersByTimeAsync(milliseconds)));
const comeBack = () => act(() => void document.dispatchEvent(new Event('visibilitychange')));

/** A screen that draws nothing, and whose requests are answered by hand. */
async function openScreen(every?) {
  const requests = [];
  const parent = { childNodes: [] };
  const screen = {
    requests,
    asked: null,
    show: (id) => act(() => render(id ? h(Screen, { id }) : null, parent)),
    settle(index, outcome) {
      requests[index][outcome instanceof Error ? 'reject' : 'resolve'](outcome);
      return wait();
    },
    shown: () => [screen.asked.answer, screen.asked.error],
  };
  function Screen({ id }) {
    screen.asked = useAnswer(() => new Promise((resolve, reject) => requests.push({ resolve, reject })), [id], every);
    return null;
  }
  await screen.show('a');
  return screen;
}

test('an answer that takes longer than the interval is waited for, and shown', async () => {
  const screen = await openScreen(2000);
  await wait(7000);
  await screen.settle(0, 'slow');
  expect([screen.requests.length, screen.shown()]).toEqual([1, ['slow', undefined]]);
  await wait(2000);
  expect(screen.requests).toHaveLength(2);
});

test('nothing is asked while the page is hidden, or once the screen has gone', async () => {
  const screen = await openScreen(2000);
  await screen.settle(0, 'first');
  document.hidden = true;
  await wait(7000);
  document.hidden = false;
  await screen.show(null);
  await wait(7000);
  await comeBack();
  expect(screen.requests).toHaveLength(1);
});

test('a temporary failure leaves the answer in place, and a refusal takes it away', async () => {
  const screen = await openScreen(ON_RETURN);
  await screen.settle(0, 'first');
  await comeBack();
  await screen.settle(1, OFFLINE);
  expect(screen.shown()).toEqual(['first', OFFLINE]);
  await comeBack();
  await screen.settle(2, GONE);
  expect(screen.shown()).toEqual([undefined, GONE]);
});

test('what waits for a return is asked for again by itself, but only while it fails', async () => {
  const screen = await openScreen(ON_RETURN);
  await screen.settle(0, OFFLINE);
  await wait(10_000);
  await screen.settle(1, 'second');
  await wait(60_000);
  expect([screen.requests.length, screen.shown()]).toEqual([2, ['second', undefined]]);
});

test.for([2000, ON_RETURN])('a wait that the server asks for is kept, at an interval of %d', async (every) => {
  const screen = await openScreen(every);
  const refusal = () => new ApiError({ status: 429, code: 'rate_limited', detail: '' }, 30);
  await screen.settle(0, refusal());
  await wait(29_000);
  expect(screen.requests).toHaveLength(1);
  await comeBack();
  await screen.settle(1, refusal());
  await wait(29_000);
  expect(screen.requests).toHaveLength(2);
  await wait(1000);
  expect(screen.requests).toHaveLength(3);
});

test('with no interval, a return asks again only after a temporary failure', async () => {
  const screen = await openScreen();
  await screen.settle(0, OFFLINE);
  await comeBack();
  await screen.settle(1, 'second');
  await comeBack();
  expect([screen.requests.length, screen.shown()]).toEqual([2, ['second', undefined]]);
});

test('an answer for other keys is never taken for the new ones', async () => {
  const screen = await openScreen(ON_RETURN);
  await screen.settle(0, 'about a');
  await comeBack();
  await screen.show('b');
  await screen.settle(2, OFFLINE);
  await screen.settle(1, 'about a, late');
  expect(screen.shown()).toEqual([undefined, OFFLINE]);
});

test('a change overtakes a refresh that is under way, and one that fails asks again', async () => {
  const screen = await openScreen();
  await act(() => screen.asked.change(Promise.resolve('changed')));
  await screen.settle(0, 'from before');
  expect(screen.shown()).toEqual(['changed', undefined]);
  await expect(screen.asked.change(Promise.reject(GONE))).rejects.toBe(GONE);
  await screen.settle(1, OFFLINE);
  expect(screen.shown()).toEqual(['changed', OFFLINE]);
});
