// Each check is shown a screen that tells the truth and one that does not.
import { expect, test } from 'vitest';
import { PUSH_CHECKS, SCREEN_CHECKS } from './all.ts';
import { lostReply } from './lost-reply.ts';

const HOUR = 3_600_000;
const NOW = Date.UTC(2027, 0, 4, 12);
const inHours = (hours: number): string => new Date(NOW + hours * HOUR).toISOString();

/** It is Asha's turn, with five hours left. Every screen is hers. */
const PLAYING = {
  ...{ id: 'a', number: 1, status: 'playing', players: [{ name: 'Asha' }, { name: 'Ben' }], endedAt: null },
  ...{ state: { seq: 2, turn: 0, broken: true, result: null }, deadline: inHours(5), wantsOff: [], unread: {} },
};
const BENS_TURN = { state: { ...PLAYING.state, turn: 1 } };
const LOST_ON_TIME = {
  ...{ status: 'over', endedAt: inHours(0), deadline: null, counted: true },
  state: { ...PLAYING.state, result: { winner: 1, reason: 'time' } },
};
const CHALLENGE = { status: 'open', players: [{ name: 'Asha', pending: true }, { name: 'Ben' }] };
const SHOT = { matchId: 'a', seq: 2 };
const OFFLINE = { signal: 'none', boards: new Map([['a', PLAYING]]) };
const awardedTo = (winner: string) => ({ rulings: new Map([['a', { how: 'awarded', winner }]]) });

const MEMORY = {
  suspended: null,
  blocker: null,
  rulings: new Map(),
  blockedIn: new Set(),
  sawResult: { Asha: new Set() },
};
const PARTS = 'all turn times ending rows daily sheet said unsent draft call loading'.split(' ');

function sightOf({ match: changes, others = [], device: doings, memory, stored, screen, path = '/m/a', ...rest }) {
  const match = { ...PLAYING, ...changes };
  const device = { player: 'Asha', signal: 'good', shots: [], messages: [], refused: new Set(), ...doings };
  const known = { shots: new Map(), messages: new Map(), daily: { streak: 0 }, ...stored };
  return {
    device: { boards: new Map(), drafts: new Map(), isSignedOut: false, ...device },
    memory: { ...MEMORY, ...memory },
    truth: { now: NOW, matches: [match, ...others] },
    stored: device.signal === 'none' ? undefined : known,
    match: path === '/m/a' ? match : undefined,
    screen: {
      ...Object.fromEntries(PARTS.map((part) => [part, []])),
      links: screen?.rows ? ['/m/a'] : [],
      path,
      ...screen,
    },
    isRivalHere: false,
    ...rest,
  };
}

const home = { path: '/' };
const sheet = { sheet: [''] };

/** The check, what is so, the part of the screen, and what that part says: truly, and then falsely. */
const SCREENS = [
  ['turn', {}, 'turn', 'Your turn', 'Ben’s turn'],
  ['turn', { match: BENS_TURN }, 'turn', 'Ben’s turn', 'Ben’s break'],
  ['turnOffline', { match: BENS_TURN, device: OFFLINE }, 'turn', 'Your turn', 'Ben’s turn'],
  ['challenge', { match: CHALLENGE }, 'all', 'Ben challenges you', 'Your break'],
  ['timeLeft', {}, 'times', '5 hours left for your turn', '7 hours left for your turn'],
  ['timeLeft', {}, 'times', '5 hours left for your turn', '5 hours left for Ben'],
  ['timeLeft', { match: { deadline: null } }, 'times', null, '5 hours left for your turn'],
  ['finishBy', { match: { finishBy: inHours(24) } }, 'times', 'Finish by Tue 5 Jan', 'Finish by Mon 4 Jan'],
  ['offer', { match: { wantsOff: [1] } }, 'all', 'Ben asks to call the match off', ''],
  ['offer', {}, 'all', '', 'Waiting for Ben to agree'],
  ['call', { isRivalHere: true }, 'call', '', null],
  ['result', { match: LOST_ON_TIME }, 'ending', 'Ben wins Asha ran out of time.', 'You win! Ben ran out of time.'],
  ['result', { match: LOST_ON_TIME }, 'ending', 'Ben wins Asha ran out of time.', 'Ben wins Asha resigned.'],
  ['result', { match: LOST_ON_TIME, memory: awardedTo('Asha') }, 'ending', 'You win! It was awarded.', 'Ben wins'],
  ['result', {}, 'ending', null, 'You win!'],
  [
    'rematch',
    { match: { ...LOST_ON_TIME, rematchId: 'b' }, others: [{ ...CHALLENGE, id: 'b' }] },
    'all',
    'Ben would like a rematch.',
    'Rematch',
  ],
  ['rowTurn', home, 'rows', 'Ben Your turn', 'Ben Their turn'],
  ['rowTime', home, 'rows', 'Your turn · 5 hours left', 'Your turn · 5 days left'],
  ['rowEnding', { ...home, match: LOST_ON_TIME }, 'rows', 'You lost You ran out of time.', 'You lost'],
  [
    'rowEnding',
    { ...home, match: LOST_ON_TIME },
    'rows',
    'You lost You ran out of time.',
    'You lost You ran out of time. It does not count.',
  ],
  [
    'nothingLeftOut',
    { ...home, others: [PLAYING] },
    'rows',
    'Your turn 1 more match, 1 waiting for you',
    'Your turn 1 more match',
  ],
  ['nothingLeftOutOffline', { ...home, device: OFFLINE }, 'rows', 'Ben', null],
  [
    'daily',
    { ...home, stored: { daily: { score: 4, streak: 2 } } },
    'daily',
    '2 days in a row Cleared in 4',
    'Cleared in 4',
  ],
  ['daily', home, 'daily', 'A few coins', 'Cleared in 4. A new one tomorrow'],
  ['shotsUnsent', { device: { ...OFFLINE, shots: [SHOT] } }, 'all', '1 shot not confirmed yet', ''],
  ['shotsUnsent', home, 'all', '', '1 shot not sent yet'],
  ['shotsRefused', { stored: { shots: new Map([[SHOT, 'refused']]) } }, 'all', 'Your last shot did not count.', ''],
  ['conversation', { screen: sheet, stored: { messages: new Map([['a', ['Hi']]]) } }, 'said', 'Hi', null],
  ['messagesUnsent', { screen: sheet, device: { messages: [{ matchId: 'a', text: 'Hi' }] } }, 'unsent', 'Hi', null],
  [
    'homeMessagesUnsent',
    { ...home, device: { ...OFFLINE, messages: [{}] } },
    'rows',
    'A message is not sent yet.',
    'Ben',
  ],
  ['homeMessagesUnsent', home, 'rows', 'Ben', 'A message is not sent yet.'],
  ['draft', { screen: sheet, device: { drafts: new Map([['a', 'I was']]) } }, 'draft', 'I was', ''],
  ['loads', {}, 'loading', null, 'Loading'],
  ['connection', {}, 'all', '', 'The server could not be reached.'],
  ['connection', { device: OFFLINE, screen: { turn: ['Your turn'] } }, 'all', 'Offline. Shots will be sent later.', ''],
  ['suspension', { memory: { suspended: 'Asha' } }, 'all', 'You have been suspended', 'Invite a friend'],
  ['rivalsSuspension', { match: BENS_TURN, memory: { suspended: 'Ben' } }, 'all', 'Ben is suspended', 'Ben’s turn'],
  ['signOut', { device: { isSignedOut: true } }, 'all', 'This device was signed out.', 'Invite a friend'],
  ['lostWithSignOut', { device: { isSignedOut: true, shots: [SHOT] } }, 'all', '1 unconfirmed shot did not count.', ''],
  ['lostWithSignOut', { device: { isSignedOut: true, messages: [{}] } }, 'all', '1 message was not sent.', ''],
  ['lostReply', {}, 'all', 'Ben now has more time.', 'The server could not be reached.'],
];

const written = (heldAt?: number) => ({ device: { messages: [{ matchId: 'a', text: 'Hi', heldAt }] } });
const said = (...texts: string[]) => ({ stored: { messages: new Map([['a', texts]]) } });

/** Here it is the server that is right, and then wrong. */
const SERVERS = [
  ['shotsArrive', ...['stored', 'missing'].map((fate) => ({ stored: { shots: new Map([[SHOT, fate]]) } }))],
  ['messagesArrive', { ...written(), ...said('Hi') }, { ...written(), ...said('Hi', 'Hi') }],
  ['messagesArrive', written(2), written(1)],
  ['messagesArrive', written(2), { ...written(2), ...said('Hi') }],
  ['resultSeen', { match: LOST_ON_TIME }, { match: { ...LOST_ON_TIME, unread: { Asha: ['ended'] } } }],
];

function postOf({ words = [], match, memory, now = NOW, ...rest }) {
  const pushes = words.map((each) => ({
    title: each.split(': ')[0],
    body: each.split(': ')[1],
    data: { matchId: 'a' },
  }));
  const truth = { now, matches: [{ ...PLAYING, ...match }] };
  const before = { ...truth, now: now - 7 * HOUR };
  return { reader: 'Asha', pushes, truth, before, untold: [], memory: { ...MEMORY, ...memory }, ...rest };
}

const LOST = { match: LOST_ON_TIME, words: ['You lost: You ran out of time.'] };

/** The check, what is so and right, and the change that makes it wrong. */
const POSTS = [
  ['pushedTurn', { words: ['Your turn: Ben missed.'] }, { match: BENS_TURN }],
  ['pushedTurn', { words: ['Your turn: Ben broke.'] }, { match: { state: { ...PLAYING.state, broken: false } } }],
  [
    'pushedTime',
    { words: ['Ben gave you more time: You now have about 5 hours'] },
    { match: { deadline: inHours(-2) } },
  ],
  ['pushedEnding', LOST, { words: ['You won: Ben ran out of time.'] }],
  ['pushedEnding', LOST, { memory: { sawResult: { Asha: new Set('a') } } }],
  ['oneAlert', { words: ['Your turn: Ben missed.'] }, { words: ['Your turn: Ben missed.', 'Ben nudged you: Go'] }],
  ['quietHours', { reader: 'Ben', words: ['Asha: Hi'] }, { now: NOW + 11 * HOUR }],
  ['turnIsPushed', {}, { untold: ['a'] }],
];

const CHECKS = { ...SCREEN_CHECKS, ...PUSH_CHECKS, lostReply };

function expectToTellApart(name: string, right: object, wrong: object): void {
  expect([...CHECKS[name](right)]).toEqual([]);
  expect([...CHECKS[name](wrong)]).not.toEqual([]);
}

test.each(SCREENS)('%s reads a screen (%#)', (name, facts, part, ...texts) => {
  const showing = (text) => sightOf({ ...facts, screen: { ...facts.screen, [part]: text === null ? [] : [text] } });
  expectToTellApart(name, showing(texts[0]), showing(texts[1]));
});

test.each(SERVERS)('%s reads the server (%#)', (name, right, wrong) => {
  expectToTellApart(name, sightOf(right), sightOf(wrong));
});

test.each(POSTS)('%s reads notifications (%#)', (name, right, change) => {
  expectToTellApart(name, postOf(right), postOf({ ...right, ...change }));
});

test('no check goes untried', () => {
  expect(new Set([...SCREENS, ...SERVERS, ...POSTS].map(([name]) => name))).toEqual(new Set(Object.keys(CHECKS)));
});
