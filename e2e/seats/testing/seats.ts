import type { NewMatch } from '../../../api/matches/schemas.ts';
import { caller, signUp, type TestPlayer, via } from '../../../harness/players.ts';

export type Pair = { id: string; path: string; inviteToken: string; asha: TestPlayer; ben: TestPlayer };

/** A match by invite, in which each has allowed the other's links. Asha breaks. */
export async function startLinkedMatch(
  url: string,
  given: Partial<Pick<Pair, 'asha' | 'ben'>> = {},
  options: NewMatch = {},
): Promise<Pair> {
  const { asha = await signUp(url, 'Asha'), ben = await signUp(url, 'Ben') } = given;
  const { id, inviteToken } = (await asha.post('/api/matches', { ...options, seatLink: true }).expect(201)).body;
  await ben.post(`/api/invites/${inviteToken}/accept`, { seatLink: true }).expect(200);
  return { id, path: `/api/matches/${id}`, inviteToken, asha, ben };
}

export async function linkFrom(sender: TestPlayer, id: string): Promise<string> {
  return (await sender.post(`/api/matches/${id}/turn-link`).expect(200)).body.url;
}

/** Empty if the link has none. */
export const keyFrom = async (sender: TestPlayer, id: string): Promise<string> =>
  new URL(await linkFrom(sender, id)).hash.slice(1);

export async function sitDown(url: string, seatKey: string): Promise<TestPlayer> {
  const { player, token } = (await caller(url).post('/api/sessions', { seatKey }).expect(201)).body;
  return via({ ...player, token }, url);
}

/** The sender's opponent, seated by the sender's link. */
export const seatedBy = async (sender: TestPlayer, id: string): Promise<TestPlayer> =>
  sitDown(sender.url, await keyFrom(sender, id));
