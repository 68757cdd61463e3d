// Two players who meet again and again.
import { readFileSync } from 'node:fs';
import { changeMatch, type MatchContext } from '../api/matches/change.ts';
import { play } from '../api/matches/play.ts';
import type { NewMatch } from '../api/matches/schemas.ts';
import type { Pair } from '../api/social/pairs/schemas.ts';
import { hashMatch, type MatchRecord, replaySteps } from '../shared-sim/internal.ts';
import { bothShoot, type TestPlayer } from './players.ts';

const GOLDEN = new URL('../shared-sim/match/fixtures/golden/boards.json', import.meta.url);

/** Starts a match with the players by seat, and gives its id. */
export async function matchBetween([host, ...guests]: TestPlayer[], options: NewMatch = {}): Promise<string> {
  const { id, inviteToken } = (await host.post('/api/matches', options).expect(201)).body;
  for (const guest of guests) await guest.post(`/api/invites/${inviteToken}/accept`).expect(200);
  return id;
}

/** A match in which both shoot and one resigns, and whose ending both have seen. */
export async function endMatch(players: TestPlayer[], loser: TestPlayer): Promise<string> {
  const id = await matchBetween(players);
  await bothShoot({ id, players });
  await loser.post(`/api/matches/${id}/resignation`).expect(200);
  for (const player of players) await player.post(`/api/matches/${id}/seen`, { types: ['ended'] }).expect(200);
  return id;
}

/** Plays a stored golden match to its end, so that its shots are the same every time. */
export async function playOut(
  context: MatchContext,
  players: TestPlayer[],
): Promise<{ id: string; record: MatchRecord }> {
  const record: MatchRecord = JSON.parse(readFileSync(GOLDEN, 'utf8'));
  const id = await matchBetween(players);
  const [{ before: state }] = replaySteps(record);
  // The server picks the seed, so the golden one has to be put in its place.
  await context.prisma.match.update({ where: { id }, data: { setup: state.setup, state, hash: hashMatch(state) } });
  for (const { action } of replaySteps(record)) await changeMatch(context, id, (change) => play(change, action));
  return { id, record };
}

export async function storyOf(player: TestPlayer, other: { id: string }): Promise<Pair> {
  return (await player.get(`/api/me/opponents/${other.id}/story`).expect(200)).body;
}
