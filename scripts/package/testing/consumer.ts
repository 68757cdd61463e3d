// Copied beside an installed package, type-checked there, and run against its server.
import { Client, type ServiceClient, type View, type WebhookEvent } from 'carrom-anytime/client';
import { chooseAction, hashMatch, type Match, replay } from 'carrom-anytime/sim';

export async function playMatch(baseUrl: string): Promise<number> {
  const players = [new Client({ baseUrl }), new Client({ baseUrl })];
  for (const player of players) await player.createPlayer('Player');
  const { id, code }: View = await players[0].createMatch({ format: 'one-board' });
  let state: Match = (await players[1].join(code ?? '')).state;
  while (!state.result) {
    const action = chooseAction(state, 'medium', state.seq);
    const step = action.type !== 'forfeit' && (await players[state.turn].play(id, state, action)).step;
    if (!step) throw new Error(`The server disagreed at ${state.seq}.`);
    state = step.after;
  }
  const replayed = replay(await players[0].getRecord(id));
  if (!replayed.ok || hashMatch(replayed.match) !== hashMatch(state)) throw new Error('The record does not replay.');
  return state.seq;
}

// Types that had decayed to `any` would let these through.
// @ts-expect-error
export const wrongView: View['status'] = 'unheard of';
// @ts-expect-error
export const wrongState: Match['seq'] = 'one';
// @ts-expect-error
export const wrongAnswer = async (client: Client) => (await client.request('GET', '/api/me')).unheardOf;
// @ts-expect-error
export const wrongPath = (client: Client) => client.request('GET', '/api/unheard-of');
// @ts-expect-error
export const wrongEvent: WebhookEvent['type'] = 'match.unheardOf';
// @ts-expect-error
export const wrongFilter = (service: ServiceClient) => service.listMatches({ status: 'won' });
export const rightAnswer = async (client: Client) => (await client.request('GET', '/api/me')).player.name;
