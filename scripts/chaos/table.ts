import type { ParsedMail } from 'mailparser';
import { ApiError, Client } from '../../client/index.ts';
import type { Inbox, PushService } from '../../harness/push-service.ts';
import { applyAction, hashMatch, type Match, type Shot } from '../../shared-sim/index.ts';
import { blindShot, type Random } from '../traffic.ts';

export const PATIENT = 12;

/** `mail` is there once they have asked for a code. */
export type Player = { id: string; client: Client; inbox: Inbox; mail?: ParsedMail[] };
type AcknowledgedShot = Shot & { seq: number; seat: number; hash: string };

/** One match as its two players know it: only by what they were told, and by their own simulation. */
export type Table = { id: string; players: Player[]; state: Match; acknowledged: AcknowledgedShot[]; byMail?: boolean };

export async function signUp(fetch: typeof globalThis.fetch, pushService: PushService): Promise<Player> {
  // The address is only a placeholder: `fetch` picks a node.
  const options = { baseUrl: 'http://127.0.0.1', fetch, retries: PATIENT };
  const signing = { body: { name: 'Player' }, retries: PATIENT };
  const { token, player } = await new Client(options).request('POST', '/api/players', signing);
  return { id: player.id, client: new Client({ ...options, token }), inbox: pushService.subscribe() };
}

export async function turnOnNotifications({ players }: Table): Promise<void> {
  for (const { client, inbox } of players) {
    await client.request('PUT', '/api/push/subscription', { body: inbox.subscription, retries: PATIENT });
  }
}

export async function openTable(fetch: typeof globalThis.fetch, pushService: PushService): Promise<Table> {
  const players = await Promise.all([signUp(fetch, pushService), signUp(fetch, pushService)]);
  const { id, code } = await players[0].client.createMatch({ format: 'one-board' });
  const { state } = await players[1].client.join(code as string);
  return { id, players, state, acknowledged: [] };
}

/** The client sends the shot until it is answered. Returns the complaint, if the answer is a refusal. */
export async function takeShot(table: Table, random: Random): Promise<string | null> {
  const { id, state, players } = table;
  const shot = { ...blindShot(state, random), seat: state.turn };
  try {
    const { seq, hash, step } = await players[shot.seat].client.shoot(id, state, shot);
    table.acknowledged.push({ ...shot, seq, hash });
    const own = step ? { ok: true, match: step.after } : applyAction(state, { ...shot, type: 'shot' });
    if ('match' in own) table.state = own.match;
    return step ? null : `Match ${id}: shot ${seq} was acknowledged with ${hash}, not ${hashMatch(table.state)}.`;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return `Match ${id}: shot ${state.seq + 1} was refused: ${error.code}.`;
  }
}
