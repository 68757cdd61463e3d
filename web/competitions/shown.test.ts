import { expect, test } from 'vitest';
import { durations, longestWaits } from './shown.ts';

test('the longest wait is listed first, and one of under a minute not at all', () => {
  const now = Date.parse('2026-03-01T12:00:00Z');
  const held = (id, seconds) => ({ waitingOn: [id], waitingSince: new Date(now - seconds * 1000).toISOString() });
  const fixtures = [held('asha', 60), held('ben', 59), held('chitra', 7200), { waitingOn: [], waitingSince: null }];
  expect(longestWaits({ fixtures }, now).map(({ id }) => id)).toEqual(['chitra', 'asha']);
});

test('times that decide a place never read alike', () => {
  const read = (times) => durations(times).map((each) => each.replaceAll('\u00a0', ' '));
  expect(read([73 * 3600, 94 * 3600 + 125])).toEqual(['3 days 1 hr', '3 days 22 hrs 2 mins']);
  expect(read([0, 61, 62])).toEqual(['0 secs', '1 min 1 sec', '1 min 2 secs']);
});
