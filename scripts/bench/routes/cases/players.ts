import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY } from '../../../../api/core/clock.ts';
import { dateOf } from '../../../../api/rankings/daily/days.ts';
import { codeIn } from '../../../../harness/mail-server.ts';
import { caller, MISS, signUp, type TestPlayer } from '../../../../harness/players.ts';
import { MAKERS, made } from '../../../../harness/things.ts';
import { SERVICE_KEY } from '../../../../harness/webhook-receiver.ts';
import { dailyBoard } from '../../../../shared-sim/internal.ts';
import { computerWin, words } from '../inputs.ts';
import type { Person } from '../seed.ts';
import { onlyOnce, type Prepare } from '../trial.ts';
import { perWorld, type World } from '../world.ts';
import { type Cases, plain, type Request } from './request.ts';

export const newcomer = ({ server, random }: World): Promise<TestPlayer> => signUp(server.url, words(random, 2));
export const leaver = ({ leavers }: World): Person => leavers.pop() as Person;

const newAddress = (): string => `${randomUUID()}@example.test`;

async function mailedCode(world: World): Promise<{ as: TestPlayer; body: { code: string } }> {
  const [as, address] = [await newcomer(world), newAddress()];
  await made(as.put('/api/me/email', { address }));
  while (world.smtp.inbox(address).length === 0) await sleep(5);
  return { as, body: { code: codeIn(world.smtp.inbox(address)[0]) } };
}

async function withAddress(world: World): Promise<{ as: TestPlayer; address: string }> {
  const { as, body } = await mailedCode(world);
  return { as, address: (await made(as.put('/api/me/email/confirmation', body))).address };
}

async function subscribed(world: World): Promise<Request> {
  const as = await newcomer(world);
  await made(as.put('/api/push/subscription', world.push.subscribe().subscription));
  return { as };
}

/** First undoes what the request is to do. */
const after =
  (undo: (world: World) => Parameters<typeof made>[0], request: (world: World) => Request = plain): Prepare<Request> =>
  (world) =>
    made(undo(world)).then(() => request(world));

const linkCode = async ({ asha }: World): Promise<object> => ({
  code: (await made(asha.post('/api/me/link-codes'))).code,
});
const seatUse = async (world: World): Promise<Request> => ({ at: await MAKERS['seat-uses'](world) });
const inCrowd = ({ crowd }: World): Request => ({ at: [crowd[0].id] });
/** Checking it again is as much work as the first time. */
const win = perWorld(({ random, size }) => computerWin(random, size));

export const PLAYER_CASES: Cases = {
  createPlayer: ({ random }) => ({ as: null, body: { name: words(random, 2) } }),
  changeProfile: ({ random }) => ({ body: { name: words(random, 2) } }),
  setAway: (_, run) => ({ body: { until: new Date(Date.now() + (run + 1) * DAY) } }),
  deletePlayer: onlyOnce((world) => ({ as: leaver(world) })),
  async signOut(world) {
    const { token } = await made(caller(world.server.url).post('/api/sessions', await linkCode(world)));
    const { devices } = await made(caller(world.server.url, token).get('/api/me/devices'));
    return { at: [devices.find(({ current }: { current: boolean }) => current).id] };
  },
  makeLinkCode: plain,
  makeNextRecoveryCode: plain,
  confirmRecoveryCode: async ({ asha }) => ({
    body: { code: (await made(asha.post('/api/me/recovery-code/next'))).code },
  }),
  signIn: async (world) => ({ as: null, body: await linkCode(world) }),
  issueTicket: plain,
  openFrameSession: async ({ asha }) => ({
    as: null,
    body: { ticket: (await made(asha.post('/api/tickets'))).ticket },
  }),

  allowSeatLink: after(({ asha, ben }) => asha.delete(`/api/me/seat-links/${ben.id}`)),
  withdrawSeatLink: (world) => seatUse(world).then(plain),
  replaceTurnLink: (world) => seatUse(world).then(() => ({ as: world.ben })),
  confirmSeatUse: seatUse,
  denySeatUse: seatUse,
  block: after(({ asha, crowd }) => asha.delete(`/api/me/blocks/${crowd[0].id}`), inCrowd),
  unblock: after(({ asha, crowd }) => asha.put(`/api/me/blocks/${crowd[0].id}`), inCrowd),
  reportPlayer: ({ ben, id, random, size }) => ({
    body: { playerId: ben.id, matchId: id, reason: words(random, 5 * size) },
  }),

  subscribe: async (world) => ({ as: await newcomer(world), body: world.push.subscribe().subscription }),
  unsubscribe: subscribed,
  checkPush: subscribed,
  setEmail: async (world) => ({ as: await newcomer(world), body: { address: newAddress() } }),
  confirmEmail: mailedCode,
  changeEmail: after(
    ({ asha }) => asha.patch('/api/me/email', { turns: false }),
    () => ({ body: { turns: true } }),
  ),
  stopTurnMail: after(({ asha }) => asha.patch('/api/me/email', { turns: true })),
  removeEmail: withAddress,
  askForSignInCode: async (world) => ({ as: null, body: { address: (await withAddress(world)).address } }),

  reportComputerWin(world) {
    const { setup, actions } = win(world);
    return { body: { level: 'easy', record: { version: 1, setup, actions } } };
  },
  getDailyBoard: ({ random }) => ({ at: [dateOf(random(300))] }),
  sendDailyAttempt({ random, counts }) {
    const day = random(300);
    const misses = Array(counts.sundries).fill({ seat: 0, type: 'shot', ...MISS });
    return { at: [dateOf(day)], body: { actions: [...misses, ...dailyBoard(day).solution] } };
  },

  saveHostedPlayer: ({ random }) => ({ at: [randomUUID()], body: { name: words(random, 2) } }),
  deleteHostedPlayer: onlyOnce((world) => ({ at: [leaver(world).externalId] })),
  startHostedSession: plain,
  endHostedSessions: after(({ host, regular }) => host.post(`/api/service/players/${regular.externalId}/sessions`)),
  metrics: () => ({ as: { token: SERVICE_KEY } }),
};
