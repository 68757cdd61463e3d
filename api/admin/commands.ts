// The work of each `carrom admin` command. What goes in and comes out is JSON, since it may cross to the server.

import { z } from 'zod';
import { listCompetitions } from '../competitions/listing.ts';
import { competitionNameSchema } from '../competitions/schemas.ts';
import { loadCompetition } from '../competitions/store.ts';
import { viewOf } from '../competitions/view.ts';
import type * as Row from '../core/db/generated/client.ts';
import { parseInput } from '../core/http/input.ts';
import { limit } from '../core/limits.ts';
import { Problem, type ProblemCode } from '../core/problems.ts';
import { isUuid } from '../core/secrets.ts';
import type { MatchContext } from '../matches/change.ts';
import { type Listing, listNewest } from '../matches/listing.ts';
import { loadMatch } from '../matches/store.ts';
import type { StoredMatch } from '../matches/stored-match.ts';
import { nameSchema } from '../players/schemas.ts';
import { type AdminContext, listActs } from './acts.ts';
import { cancelCompetition, retitle } from './competitions.ts';
import { describePlayer, type FoundPlayer, findPlayers, readDetails, requirePlayer } from './lookup.ts';
import { MEMBER_COMMANDS } from './members.ts';
import { listWritten, removeMessage, removeQuestion } from './messages.ts';
import {
  recover,
  removePlayer,
  renamePlayer,
  setBarred,
  setSuspended,
  voidMatch,
  voidUnfinished,
} from './moderation.ts';
import { closeReport, listReports } from './reports.ts';
import { reasonSchema } from './schemas.ts';
import { readStats } from './stats.ts';
import { WEBHOOK_COMMANDS } from './webhook.ts';

export type MatchSummary = Pick<StoredMatch, 'id' | 'status' | 'ending' | 'pace' | 'rated' | 'seq'> &
  Pick<StoredMatch['state'], 'result' | 'turn'> & {
    rules: string;
    createdAt: string;
    endedAt: string | null;
    players: ({ id: string; name: string } | null)[];
  };

function summarise({
  id,
  status,
  ending,
  pace,
  rated,
  seq,
  state,
  createdAt,
  endedAt,
  seats,
}: StoredMatch): MatchSummary {
  const { result, turn, setup } = state;
  return {
    ...{ id, status, ending, pace, rated, seq, result, turn, rules: setup.rules },
    createdAt: createdAt.toISOString(),
    endedAt: endedAt?.toISOString() ?? null,
    players: seats.map(({ playerId, name }) => (playerId ? { id: playerId, name } : null)),
  };
}

type Id = { id: string };
type Most = { limit: number };
type Changed = { player: FoundPlayer; changed: boolean };

/** Reads one row more than is wanted, to learn whether there are more. */
async function page<Item>(most: number, read: (count: number) => Promise<Item[]>): Promise<[Item[], boolean]> {
  const items = await read(most + 1);
  return [items.slice(0, most), items.length > most];
}

async function idOf({ prisma }: AdminContext, id?: string): Promise<string | undefined> {
  return id === undefined ? undefined : (await requirePlayer(prisma, id)).id;
}

/** Reports and the log are wanted after their player is deleted too. */
async function idOfAnyone(context: AdminContext, id?: string): Promise<string | undefined> {
  return id && isUuid(id) && (await context.prisma.player.count({ where: { id } })) > 0 ? id : idOf(context, id);
}

async function alter(
  context: AdminContext,
  id: string,
  act: (player: Row.Player) => Promise<boolean>,
): Promise<Changed> {
  const changed = await act(await requirePlayer(context.prisma, id));
  return { player: describePlayer(await requirePlayer(context.prisma, id)), changed };
}

const searchSchema = z.string().trim().min(1, 'is empty').max(limit.keyCharacters);

const COMMANDS = {
  ...WEBHOOK_COMMANDS,
  ...MEMBER_COMMANDS,
  stats: (context: AdminContext, { days }: { days: number }) => readStats(context, days),

  async find({ prisma }: AdminContext, { text, limit }: Most & { text: string }) {
    const wanted = parseInput(searchSchema, text, 'The text to find');
    const [players, more] = await page(limit, (count) => findPlayers(prisma, wanted, count));
    return { players, more };
  },

  player: async (context: AdminContext, { id }: Id) => readDetails(context, await requirePlayer(context.prisma, id)),

  async matches(context: AdminContext, { id, status, limit }: Partial<Id> & Pick<Listing, 'status' | 'limit'>) {
    const { matches, next } = await listNewest(context.prisma, { playerId: await idOf(context, id), status, limit });
    return { matches: matches.map(summarise), more: next !== null };
  },

  match: async ({ prisma }: AdminContext, { id }: Id) => summarise(await loadMatch(prisma, id)),

  async recover(context: AdminContext, { id, signOut = false }: Id & { signOut?: boolean }) {
    const player = await requirePlayer(context.prisma, id);
    return { player: describePlayer(player), code: await recover(context, player, signOut) };
  },

  rename: (context: AdminContext, { id, name }: Id & { name: string }) =>
    alter(context, id, (player) => renamePlayer(context, player, parseInput(nameSchema, name, 'The name'))),

  unlist: (context: AdminContext, { id }: Id) => alter(context, id, (player) => setBarred(context, player, true)),
  relist: (context: AdminContext, { id }: Id) => alter(context, id, (player) => setBarred(context, player, false)),

  async suspend(context: AdminContext, { id, voidMatches }: Id & { voidMatches?: boolean }) {
    const suspended = await alter(context, id, (player) => setSuspended(context, player, true));
    const player = await requirePlayer(context.prisma, id);
    const voided = voidMatches ? await voidUnfinished(context, player) : 0;
    return { ...suspended, voided, unfinished: (await readDetails(context, player)).matches.unfinished };
  },

  unsuspend: (context: AdminContext, { id }: Id) =>
    alter(context, id, (player) => setSuspended(context, player, false)),

  async delete(context: AdminContext, { id }: Id) {
    const player = await requirePlayer(context.prisma, id);
    await removePlayer(context, player);
    return { id: player.id, deleted: true };
  },

  async void(context: AdminContext, { id }: Id) {
    const { match, changed } = await voidMatch(context, id);
    return { match: summarise(match), changed };
  },

  async competitions(context: AdminContext, { id, limit }: Partial<Id> & Most) {
    const { competitions, next } = await listCompetitions(context.prisma, { playerId: await idOf(context, id), limit });
    return { competitions, more: next !== null };
  },

  competition: async (context: AdminContext, { id }: Id) => viewOf(context, await loadCompetition(context.prisma, id)),
  cancel: (context: AdminContext, { id }: Id) => cancelCompetition(context, id),

  retitle: (context: AdminContext, { id, name }: Id & { name: string }) =>
    retitle(context, id, parseInput(competitionNameSchema, name, 'The name')),

  async messages({ prisma }: AdminContext, { id, limit }: Id & Most) {
    const player = await requirePlayer(prisma, id);
    const [messages, more] = await page(limit, (count) => listWritten(prisma, count, player.id));
    return { messages, more };
  },

  'delete-message': async (context: AdminContext, { id }: Id) => ({ id, changed: await removeMessage(context, id) }),
  'delete-question': async (context: AdminContext, { id }: Id) => ({ id, changed: await removeQuestion(context, id) }),

  async reports(context: AdminContext, { player, all, limit }: Most & { player?: string; all?: boolean }) {
    const playerId = await idOfAnyone(context, player);
    const [reports, more] = await page(limit, (count) => listReports(context.prisma, count, { playerId, all }));
    return { reports, more };
  },

  close: async (context: AdminContext, { id }: Id) => ({ id, changed: await closeReport(context, id) }),

  async log(context: AdminContext, { player, limit }: Most & { player?: string }) {
    const playerId = await idOfAnyone(context, player);
    const [acts, more] = await page(limit, (count) => listActs(context.prisma, count, playerId));
    return { acts, more };
  },
};

export type CommandName = keyof typeof COMMANDS;
export type OutputOf<Name extends CommandName> = Awaited<ReturnType<(typeof COMMANDS)[Name]>>;

export type CommandRequest = { name: CommandName; input: object; by: string; note?: string };
export type CommandReply = { output: unknown } | { refusal: string };

const NO_SUCH_ID: Partial<Record<ProblemCode, string>> = {
  match_not_found: 'No match has that id. "carrom admin matches" gives ids.',
  competition_not_found: 'No competition has that id. "carrom admin competitions" gives ids.',
};

export async function runCommand(
  context: MatchContext,
  { name, input, by, note }: CommandRequest,
): Promise<CommandReply> {
  try {
    if (!Object.hasOwn(COMMANDS, name)) return { refusal: 'The running server is of a release without this command.' };
    const operator = { ...context, by, note: parseInput(reasonSchema.optional(), note, 'The note') };
    return { output: await COMMANDS[name](operator, input as never) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { refusal: NO_SUCH_ID[error.code] ?? error.message };
  }
}
