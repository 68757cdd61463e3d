// Two players who meet again and again.
import type { NewMatch } from '../api/matches/schemas.ts';
import type { Pair } from '../api/social/pairs/schemas.ts';
import { bothShoot, type TestPlayer } from './players.ts';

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

export async function storyOf(player: TestPlayer, other: { id: string }): Promise<Pair> {
  return (await player.get(`/api/me/opponents/${other.id}/story`).expect(200)).body;
}
