// Fills a site. Every count here is multiplied by its size.
import { randomUUID } from 'node:crypto';
import { DAY, later } from '../../../api/core/clock.ts';
import { limit } from '../../../api/core/limits.ts';
import { digest, randomToken } from '../../../api/core/secrets.ts';
import { changeMatch } from '../../../api/matches/change.ts';
import { play } from '../../../api/matches/play.ts';
import { stepForPairs } from '../../../api/social/pairs/replaying.ts';
import { matchBetween } from '../../../harness/pairs.ts';
import { signUp, type TestPlayer } from '../../../harness/players.ts';
import type { TestServer } from '../../../harness/server.ts';
import { made } from '../../../harness/things.ts';
import { type Action, hashMatch, type Match } from '../../../shared-sim/index.ts';
import { racked } from '../../../shared-sim/match/testing/scenes.ts';
import type { Random } from '../../traffic.ts';
import { choose } from '../computer/portable.ts';
import { copyMatch, countCopies } from './copies.ts';
import { actionsFrom, idleShot, words } from './inputs.ts';

export const USUAL = {
  players: 200,
  /** Ended, among those players. */
  matches: 500,
  /** Of the caller, and of each player who is to be deleted. */
  ended: 100,
  inPlay: 70,
  leaversInPlay: 100,
  /** In the caller's long match, which has as many messages. */
  shots: 100,
  entrants: 25,
  watchers: 20,
  /** Blocks, reports, daily boards and the like. */
  sundries: 10,
};

export type Counts = typeof USUAL;
export type Person = { id: string; name: string; token: string; externalId: string };

export type Seeded = {
  /** The caller, the rival with whom half her matches were, and the long match that they are playing. */
  asha: Person;
  ben: Person;
  id: string;
  crowd: Person[];
  /** The host app's busiest player. */
  regular: Person;
  /** Each has a long history, and as many matches in play as one may. A case that deletes one takes it. */
  leavers: Person[];
  /** Asha's, for the cases that use one up. */
  ended: string[];
  claimable: string[];
};

const LEAVERS = 4;
const MODELS = 4;
const CLAIMABLE = 10;

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

async function addPlayers({ context }: TestServer, random: Random, count: number): Promise<Person[]> {
  const people = times(count, () => ({ id: randomUUID(), name: words(random, 2), token: randomToken() }));
  const createdAt = context.clock();
  const device = { label: 'Benchmark', createdAt, lastSeenAt: createdAt, expiresAt: later(createdAt, 400 * DAY) };
  await context.prisma.player.createMany({ data: people.map(({ id, name }) => ({ id, name, createdAt })) });
  await context.prisma.session.createMany({
    data: people.map(({ id, token }) => ({ ...device, id, playerId: id, tokenHash: digest(token) })),
  });
  return people.map((person) => ({ ...person, externalId: `user-${person.id}` }));
}

type Script = (start: Match) => Action[];

async function playMatch({ context }: TestServer, random: Random, pair: TestPlayer[], script: Script): Promise<string> {
  const id = await matchBetween(pair);
  // The server picks the seed, so ours has to be put in its place.
  const state = racked({ rules: 'boards', seed: random(2 ** 31) });
  await context.prisma.match.update({ where: { id }, data: { setup: state.setup, state, hash: hashMatch(state) } });
  const actions = script(state);
  while (actions.length > 0) {
    // As many as one broadcast can hold.
    const some = actions.splice(0, 20);
    await changeMatch(context, id, (change) => some.map((action) => play(change, action)));
  }
  for (const player of pair) await made(player.post(`/api/matches/${id}/seen`, { types: ['ended'] }));
  return id;
}

async function addSundries({ context }: TestServer, random: Random, counts: Counts, seeded: Seeded): Promise<void> {
  const { prisma, clock } = context;
  const { asha, ben, id: matchId, crowd } = seeded;
  const [now, playerId, few] = [clock(), asha.id, crowd.slice(-counts.sundries)];
  await prisma.message.createMany({
    data: times(counts.shots, (seq) => ({
      ...{ id: randomUUID(), matchId, conversationId: matchId, playerId: [playerId, ben.id][random(2)], seq },
      ...{ text: words(random, 1 + random(12)), audience: [playerId, ben.id], unreadBy: [] },
      createdAt: later(now, seq - counts.shots),
    })),
  });
  await prisma.reaction.createMany({
    data: times(counts.sundries, (seq) => ({ matchId, seq: seq + 1, seat: random(2), emoji: '👏' })),
  });
  await prisma.block.createMany({ data: few.map(({ id }) => ({ playerId, blockedId: id })) });
  await prisma.report.createMany({
    data: few.map(({ id, name }) => ({
      ...{ id: randomUUID(), reporterId: playerId, playerId: id, name },
      ...{ reason: words(random, 9), createdAt: now },
    })),
  });
  await prisma.operatorAct.createMany({
    data: crowd.map(({ id }) => ({ id: randomUUID(), at: now, by: 'root', act: 'relist', playerId: id })),
  });
  await prisma.rating.createMany({
    data: crowd.map(({ id }) => ({
      playerId: id,
      mu: 25,
      sigma: 3,
      score: 800 + random(600),
      matches: 5 + random(50),
    })),
  });
  await prisma.computerTotal.createMany({
    data: crowd.map(({ id }) => ({ playerId: id, level: ['easy', 'medium', 'hard'][random(3)], wins: 1 + random(50) })),
  });
  await prisma.dailyAttempt.createMany({
    data: [asha, ...crowd].flatMap(({ id }) =>
      times(5, (day) => ({ playerId: id, day, score: 3 + random(9), actions: [], sentAt: now })),
    ),
  });
  await prisma.mailbox.create({
    data: { playerId, address: 'a@example.test', origin: 'http://127.0.0.1', confirmedAt: now, turns: false },
  });
  const hosted = [seeded.regular, ...seeded.leavers, ...crowd.slice(0, crowd.length / 2)].map(({ id }) => id);
  await prisma.$executeRaw`UPDATE players SET external_id = 'user-' || id WHERE id = ANY (${hosted}::uuid[])`;
}

export async function seed(server: TestServer, random: Random, counts: Counts): Promise<Seeded> {
  const { context, url } = server;
  const { prisma } = context;
  const [asha, ben, regular, ...leavers] = await addPlayers(server, random, 3 + LEAVERS);
  const crowd = await addPlayers(server, random, counts.players);
  const idly =
    (shots: number): Script =>
    (start) =>
      actionsFrom(start, (state) => idleShot(state, random), shots);

  const pair = [await signUp(url, 'Model'), await signUp(url, 'Sitter')];
  const [over, begun]: string[][] = [[], []];
  while (over.length < MODELS) {
    over.push(await playMatch(server, random, pair, (start) => actionsFrom(start, (state) => choose(state, 'hard'))));
    begun.push(await playMatch(server, random, pair, idly(4 + random(20))));
  }
  while (await stepForPairs(context));
  async function copy(models: string[], count: number, seat: (index: number) => Person[]): Promise<string[]> {
    const pairs = times(count, (index) => seat(index).map(({ id }) => id));
    const ids: string[] = [];
    for (const [at, model] of models.entries()) {
      const share = pairs.filter((_, index) => index % models.length === at);
      ids.push(...(await copyMatch(prisma, model, share)));
    }
    return ids;
  }

  // The last few of the crowd are blocked, and play with nobody.
  const anyone = (): Person => crowd[random(counts.players - counts.sundries)];
  const half = Math.floor(counts.players / 2);
  await copy(over, counts.matches, () => [crowd[random(half)], crowd[half + random(half)]]);
  const inAnyOrder = (pair: Person[]): Person[] => (random(2) ? pair : pair.toReversed());
  const withAsha = (): Person[] => inAnyOrder([asha, random(2) ? ben : anyone()]);
  const ended = await copy(over, counts.ended, withAsha);
  await copy(begun, counts.inPlay, withAsha);
  for (const player of [regular, ...leavers]) {
    await copy(over, counts.ended, () => [player, anyone()]);
    await copy(begun, Math.min(counts.leaversInPlay, limit.unfinishedMatches - 1), () =>
      inAnyOrder([anyone(), player]),
    );
  }
  await countCopies(prisma);

  const { state } = await made(pair[0].get(`/api/matches/${begun[0]}`));
  const claimable = await copy([begun[0]], CLAIMABLE, () => (state.turn === 0 ? [ben, asha] : [asha, ben]));
  await prisma.match.updateMany({ where: { id: { in: claimable } }, data: { claimableAt: context.clock() } });
  const [id] = await copy([await playMatch(server, random, pair, idly(counts.shots))], 1, () => [asha, ben]);

  const seeded = { asha, ben, id, crowd, regular, leavers, ended, claimable };
  await addSundries(server, random, counts, seeded);
  await prisma.$executeRaw`VACUUM (ANALYZE)`;
  return seeded;
}
