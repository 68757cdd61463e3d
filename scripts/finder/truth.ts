// What the server says, asked through sessions that no device has.
import { DAY } from '../../api/core/clock.ts';
import type { ListedView, MatchPage, View } from '../../api/matches/schemas.ts';
import type { DailyResults } from '../../api/rankings/daily/schemas.ts';
import type { MessagePage } from '../../api/social/messages/schemas.ts';
import type { TestPlayer } from '../../harness/players.ts';
import type { MatchRecord } from '../../shared-sim/index.ts';
import { type DeviceMemory, NAMES, type Name, type TakenShot } from './memory.ts';
import type { World } from './world.ts';

/** A match as either player is told it, with its number in the run. `unread` lacks a player who is suspended. */
export type Fact = Omit<ListedView, 'seat' | 'waiting' | 'notes'> & {
  number: number;
  unread: Partial<Record<Name, string[]>>;
};

export type Truth = { now: number; matches: Fact[] };

/** What the server has of one device's doings. */
export type Stored = {
  shots: Map<TakenShot, 'stored' | 'refused' | 'missing'>;
  /** By match: its conversation. */
  messages: Map<string, string[]>;
  daily: { score?: number; streak: number };
};

/** Not by the harness's caller, whose check of each answer is too slow for a poll. */
async function ask<Answer>({ url, token }: TestPlayer, path: string): Promise<Answer> {
  const response = await fetch(url + path, { headers: { Authorization: `Bearer ${token}` } });
  if (!response.ok) throw new Error(`GET ${path} answered ${response.status} ${await response.text()}`);
  return (await response.json()) as Answer;
}

async function listMatches(player: TestPlayer, cursor = ''): Promise<ListedView[]> {
  const query = `order=home-with-cleared&limit=100${cursor && `&cursor=${encodeURIComponent(cursor)}`}`;
  const { matches, next } = await ask<MatchPage>(player, `/api/matches?${query}`);
  return next ? [...matches, ...(await listMatches(player, next))] : matches;
}

export async function readTruth({ players, memory, server }: World): Promise<Truth> {
  const names = NAMES.filter((name) => name !== memory.suspended);
  const lists = await Promise.all(names.map((name) => listMatches(players[name])));
  const unreadIn = (views: View[], id: string): string[] =>
    views.find((view) => view.id === id)?.notes.map(({ type }) => type) ?? [];
  const matches = lists[0]
    .toSorted((a, b) => a.createdAt.localeCompare(b.createdAt))
    .map((view, index) => ({
      ...view,
      number: index + 1,
      unread: Object.fromEntries(names.map((name, at) => [name, unreadIn(lists[at], view.id)])),
    }));
  return { now: server.context.clock().getTime(), matches };
}

export const dateAt = (time: number): string => new Date(time).toISOString().slice(0, 10);

export async function readDaily(player: TestPlayer, now: number): Promise<Stored['daily']> {
  const mineAt = async (time: number): Promise<DailyResults['mine']> =>
    (await ask<DailyResults>(player, `/api/daily/${dateAt(time)}/results`)).mine;
  return (await mineAt(now)) ?? { streak: (await mineAt(now - DAY))?.streak ?? 0 };
}

async function fateOfShots(player: TestPlayer, { shots }: DeviceMemory, truth: Truth): Promise<Stored['shots']> {
  const fates: Stored['shots'] = new Map();
  const parted = new Set<string>();
  for (const taken of shots) {
    const { matchId, seq, shot } = taken;
    const action = (await ask<MatchRecord>(player, `/api/matches/${matchId}/record`)).actions[seq];
    const isIt = action && Object.entries(shot).every(([name, value]) => Reflect.get(action, name) === value);
    if (!isIt && (action || matchOf(truth, matchId)?.endedAt)) parted.add(matchId);
    fates.set(taken, parted.has(matchId) ? 'refused' : isIt ? 'stored' : 'missing');
  }
  return fates;
}

/** `matchId` is the match on the device's screen. Its player must not be suspended. */
export async function readStored(
  player: TestPlayer,
  device: DeviceMemory,
  truth: Truth,
  matchId?: string,
): Promise<Stored> {
  const messages: Stored['messages'] = new Map();
  for (const id of new Set([...device.messages.map((each) => each.matchId), ...(matchId ? [matchId] : [])])) {
    const page = await ask<MessagePage>(player, `/api/matches/${id}/messages?order=newest`);
    messages.set(id, page.messages.map(({ text }) => text).reverse());
  }
  const daily = matchId ? { streak: 0 } : await readDaily(player, truth.now);
  return { shots: await fateOfShots(player, device, truth), messages, daily };
}

export const matchOf = ({ matches }: Truth, id?: string | null): Fact | undefined =>
  matches.find((match) => match.id === id);

type Seated = Pick<View, 'players'>;

export const seatOf = ({ players }: Seated, name: Name): number => players.findIndex((each) => each?.name === name);

export const nameAt = ({ players }: Seated, seat: number): Name => players[seat]?.name as Name;

export const isChallenged = (match: Fact, name: Name): boolean =>
  match.status === 'open' && match.players[seatOf(match, name)]?.pending === true;

export const isTurnOf = (match: Fact, name: Name): boolean =>
  !match.endedAt && !isChallenged(match, name) && nameAt(match, match.state.turn) === name;
