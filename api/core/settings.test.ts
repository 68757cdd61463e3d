import { expect, test } from 'vitest';
import { generateVAPIDKeys } from 'web-push';
import { parseSettings } from './settings.ts';

test('with nothing set, or everything empty, the defaults hold and every integration is off', () => {
  expect(parseSettings({})).toEqual({
    PORT: 3000,
    DATA_DIR: './data',
    RATE_LIMITS: true,
    SHOT_CLOCK_SECONDS: 30,
    OPEN_SIGN_UP: true,
    MESSAGES: true,
    PUSH_ALLOW_ORIGINS: [],
    CORS_ORIGINS: [],
    ICE_SERVERS: [],
  });
  expect(parseSettings({ PORT: '', DATABASE_URL: ' ', CORS_ORIGINS: '' })).toEqual(parseSettings({}));
});

test('origins are tidied to the form that a browser sends', () => {
  const settings = parseSettings({
    PUBLIC_URL: 'https://Carrom.Example/',
    CORS_ORIGINS: 'https://a.example:443, http://b.example:81,',
  });
  expect(settings).toMatchObject({
    PUBLIC_URL: 'https://carrom.example',
    CORS_ORIGINS: ['https://a.example', 'http://b.example:81'],
  });
});

test.for([
  ['PORT', { PORT: 'eighty' }],
  ['PORT', { PORT: '65536' }],
  ['DATABASE_URL', { DATABASE_URL: 'mysql://root:hunter2@127.0.0.1/carrom' }],
  ['PUBLIC_URL', { PUBLIC_URL: 'carrom.example' }],
  ['PUBLIC_URL', { PUBLIC_URL: 'https://carrom.example/game' }],
  ['RATE_LIMITS', { RATE_LIMITS: 'false' }],
  ['SHOT_CLOCK_SECONDS', { SHOT_CLOCK_SECONDS: '0' }],
  ['TRUST_PROXY', { TRUST_PROXY: 'true' }],
  ['VAPID_SUBJECT', { VAPID_SUBJECT: 'me@carrom.example' }],
  [
    'VAPID_PRIVATE_KEY',
    { VAPID_PUBLIC_KEY: generateVAPIDKeys().publicKey, VAPID_PRIVATE_KEY: generateVAPIDKeys().privateKey },
  ],
  ['PUSH_ALLOW_ORIGINS', { PUSH_ALLOW_ORIGINS: 'https://a.example,b' }],
  ['CORS_ORIGINS', { CORS_ORIGINS: 'https://*.example' }],
  ['SERVICE_KEY', { SERVICE_KEY: 'hunter2' }],
  ['WEBHOOK_SECRET', { WEBHOOK_URL: 'https://host.example/hook' }],
  ['WEBHOOK_SECRET', { WEBHOOK_SECRET: 'hunter2' }],
  ['MATCH_URL', { MATCH_URL: 'https://host.example/play' }],
  ...[
    'stun://relay.example',
    'stun:relay.example?transport=udp',
    'stun:relay.example:0',
    'stun:relay.example:70000',
    'stun:relay.example:3478/',
    'stun:::1',
    'stun:[:::]',
    'turn:me:hunter2@relay.example',
    'turn:relay.example?transport=tls',
  ].map((ICE_SERVERS) => ['ICE_SERVERS', { ICE_SERVERS, TURN_SECRET: 'secret' }]),
  ['TURN_SECRET', { ICE_SERVERS: 'turn:relay.example' }],
])('a bad %s is named, and its value is not shown (%#)', ([name, environment]) => {
  expect(() => parseSettings(environment)).toThrow(new RegExp(`^Bad setting: .*${name}`));
  expect(() => parseSettings(environment)).not.toThrow('hunter2');
});

test('every form of STUN and TURN address is taken', () => {
  const all = [
    'stun:a.example',
    'stuns:192.0.2.1:443',
    'turn:[2001:DB8::1]:3478?transport=udp',
    'turns:a?transport=tcp',
  ];
  expect(parseSettings({ ICE_SERVERS: all.join(), TURN_SECRET: 'secret' }).ICE_SERVERS).toEqual(all);
});

test('every bad setting is named at once', () => {
  expect(() => parseSettings({ PORT: '-1', RATE_LIMITS: 'no' })).toThrow(
    'Bad setting: PORT must be a whole number from 0 to 65535.\nBad setting: RATE_LIMITS must be on or off.',
  );
});
