import { type Moment, picturePath, tokenOf } from '../../../../api/matches/links/token.ts';
import type { NewMatch, View } from '../../../../api/matches/schemas.ts';
import { endMatch, matchBetween } from '../../../../harness/pairs.ts';
import { MISS, shoot, startQuickMatch, type TestPlayer, viewOf } from '../../../../harness/players.ts';
import { MAKERS, made } from '../../../../harness/things.ts';
import { UNIT } from '../../../../shared-sim/index.ts';
import { at } from '../../../../shared-sim/match/testing/scenes.ts';
import { idleShot, words } from '../inputs.ts';
import { perWorld, type World } from '../world.ts';
import { newcomer } from './players.ts';
import { type Cases, plain, type Request } from './request.ts';

/** A miss here leaves the opponent a coin to place. */
const OWING = {
  ...{ rules: 'icf', autoPlace: false },
  position: {
    pieces: [at(0, 0, 100), at(1, -150, 100), at(10, 150, 100)],
    turn: 0,
    queen: { state: 'open' },
    dues: [1, 0],
  },
} as NewMatch;

/** A new match in which Asha waits for Ben. */
const waiting = async ({ asha, ben }: World, options?: NewMatch): Promise<Request> => ({
  at: [await matchBetween([ben, asha], options)],
});
const won = ({ asha, ben }: World): Promise<string> => endMatch([asha, ben], ben);
const text = ({ random, size }: World): object => ({ text: words(random, 3 * size) });

export async function asked(world: World): Promise<string> {
  const id = await won(world);
  await made(world.asha.put(`/api/matches/${id}/question`, text(world)));
  return id;
}

/** The long match's next move, by whoever is to make it. */
export async function nextMove({ asha, ben, id }: World): Promise<{ as: TestPlayer } & Pick<View, 'state'>> {
  const { state } = await viewOf(asha, id);
  return { as: [asha, ben][state.turn], state };
}

export async function nextShot(world: World): Promise<{ as: TestPlayer; body: object }> {
  const { as, state } = await nextMove(world);
  const { type, seat, ...shot } = idleShot(state, world.random);
  return { as, body: { seq: state.seq, ...shot } };
}

async function lobby(world: World): Promise<string[]> {
  const { asha, ben } = world;
  return [await matchBetween([asha, ben, await newcomer(world), await newcomer(world)], { seats: 4 })];
}

const turnsLeft = perWorld(({ counts }) => ({ seq: counts.shots }));

/** A late turn of the long match that has not been asked for, and so is in no cache. */
export const pastTurn = (world: World): Moment => ({
  matchId: world.id,
  seq: --turnsLeft(world).seq,
  seat: 1,
  kind: 'turn',
});

async function watchLink({ asha, id }: World, method: 'put' | 'delete'): Promise<Request> {
  const { watchToken } = await made(asha[method](`/api/matches/${id}/watch-link`));
  return { at: [watchToken ?? id] };
}

const hostedMatch = async ({ host, crowd }: World): Promise<string> =>
  (await made(host.post('/api/service/matches', { players: [crowd[1].externalId, null] }))).id;

export const MATCH_CASES: Cases = {
  createMatch: plain,
  async markSeen({ ben, id }) {
    await made(ben.post(`/api/matches/${id}/missed-calls`));
    return { body: { types: ['missed-call'] } };
  },
  clearMatch: ({ ended }) => ({ at: [ended.pop()], body: { cleared: true } }),
  acceptInvite: async ({ ben }) => ({ at: [(await made(ben.post('/api/matches'))).inviteToken] }),
  acceptChallenge: async ({ asha, ben }) => ({
    at: [(await made(ben.post('/api/matches', { opponent: asha.id }))).id],
  }),
  startMatch: async (world) => ({ at: await lobby(world) }),
  cancelMatch: async ({ asha }) => ({ at: [(await made(asha.post('/api/matches'))).id] }),
  removeGuest: async (world) => ({ at: await lobby(world), body: { player: world.ben.id } }),
  giveUpSeat: async (world) => ({ at: await lobby(world), as: world.ben }),

  shoot: nextShot,
  async place({ asha, ben }) {
    const id = await matchBetween([ben, asha], OWING);
    await shoot(ben, id, MISS);
    return { at: [id], body: { seq: 1, x: 50 * UNIT, y: 0 } };
  },
  pass: async ({ asha, ben }) => ({ at: [await matchBetween([asha, ben])], body: { seq: 0 } }),
  resign: (world) => waiting(world),
  claim: ({ claimable }) => ({ at: [claimable.pop()] }),
  reportMismatch: () => ({ body: { seq: 1, hash: '0'.repeat(16) } }),
  nudge: (world) => waiting(world),
  giveTime: (world) => waiting(world, { turnDays: 3 }),
  answerOffer: async (world) => ({ ...(await waiting(world)), body: { kind: 'call-off', step: 'offer' } }),
  reportMissedCall: plain,

  openSocket: ({ id }) => ({ query: `match=${id}` }),
  poll: plain,
  async searchForMatch(world) {
    await made((await newcomer(world)).put('/api/quick-match'));
    return { as: await newcomer(world) };
  },
  async stopSearching(world) {
    const as = await newcomer(world);
    await made(as.put('/api/quick-match'));
    return { as };
  },
  makeWatchLink: (world) => watchLink(world, 'delete'),
  revokeWatchLink: (world) => watchLink(world, 'put').then(plain),
  makeTurnLink: plain,
  getLinkedTurn: (world) => ({ at: [tokenOf(world.context, pastTurn(world))] }),
  getPicture: (world) => ({ at: [picturePath(world.context, pastTurn(world)).split('/')[2]] }),

  rematch: async (world) => {
    const id = await won(world);
    await made(world.ben.post(`/api/matches/${id}/rematch`));
    return { at: [id] };
  },
  adviseRematch: async (world) => ({ at: [await won(world)] }),
  ask: async (world) => ({ at: [await won(world)], body: text(world) }),
  answer: async (world) => ({ at: [await asked(world)], as: world.ben, body: text(world) }),
  deleteQuestionOrAnswer: async (world) => ({ at: [await asked(world)] }),
  react: ({ random, counts }) => ({ body: { seq: 1 + random(counts.shots), emoji: '👏' } }),
  sendMessage: (world) => ({ body: text(world) }),
  deleteMessage: async (world) => ({ at: [world.id, ...(await MAKERS.messages(world))] }),
  markMessagesRead: async (world) => ({ as: world.ben, body: { upTo: (await MAKERS.messages(world))[0] } }),
  async consentToText({ server }) {
    const { id, asha } = await startQuickMatch(server.url);
    return { at: [id], as: asha, body: { agree: true } };
  },

  createHostedMatch: ({ crowd }) => ({ body: { players: [crowd[1].externalId, crowd[2].externalId] } }),
  seatHostedPlayer: async (world) => ({ at: [await hostedMatch(world)], body: { player: world.crowd[2].externalId } }),
  voidHostedMatch: ({ ended }) => ({ at: [ended.pop()] }),
};
