import { expect, test } from 'vitest';
import { parseEndpoint, serviceOf, topicHeader } from './endpoint.ts';

test.for([
  'http://fcm.googleapis.com/a',
  'https://fcm.googleapis.com:8443/a',
  'https://web.push.apple.com:8443/a',
  'https://fcm.googleapis.com.evil.example/a',
  'https://fcm.googleapis.com@evil.example/a',
  'https://user@fcm.googleapis.com/a',
  'https://evil.example/.push.apple.com',
  'https://evil.example#.push.apple.com',
  'https://evil.example\\.push.apple.com',
  'https://evilpush.apple.com/a',
  'https://sub.fcm.googleapis.com/a',
  'https://fcm.googleapis.com/a\r\nHost: evil.example',
  'https://fcm.googleapis.com/\0',
  'blob:https://fcm.googleapis.com/a',
  '',
])('%j is not a push service', (endpoint) => {
  expect(parseEndpoint(endpoint, ['https://push.example'])).toBeNull();
});

test("all of one service's hosts count as one service", () => {
  const hosts = ['a.notify.windows.com', 'b.c.notify.windows.com', 'web.push.apple.com', 'fcm.googleapis.com'];
  expect(new Set(hosts.map((host) => serviceOf(new URL(`https://${host}/a`)))).size).toBe(3);
});

test('a push has a topic, except at Google, which would keep only four', () => {
  const topicAt = (host) => topicHeader(new URL(`https://${host}/a`), 'a-b').Topic;
  expect(['fcm.googleapis.com', 'jmt17.google.com'].map(topicAt)).toEqual([undefined, undefined]);
  expect(['updates.push.services.mozilla.com', 'web.push.apple.com'].map(topicAt)).toEqual(['ab', 'ab']);
});
