import type { Test } from 'supertest';
import type { Message, MessagePage } from '../../../api/social/messages/schemas.ts';
import { type TestPlayer, viewOf } from '../../../harness/players.ts';

type Sent = string | object;

export const send = (player: TestPlayer, id: string, body: Sent): Test =>
  player.post(`/api/matches/${id}/messages`, typeof body === 'string' ? { text: body } : body);

export const say = async (player: TestPlayer, id: string, body: Sent): Promise<Message> =>
  (await send(player, id, body).expect(201)).body;

export const pageOf = async (player: TestPlayer, id: string, query = ''): Promise<MessagePage> =>
  (await player.get(`/api/matches/${id}/messages?${query}`).expect(200)).body;

export const textsOf = async (player: TestPlayer, id: string): Promise<string[]> =>
  (await pageOf(player, id)).messages.map(({ text }) => text);

export const hasMark = async (player: TestPlayer, id: string): Promise<boolean> =>
  (await viewOf(player, id)).notes.some(({ type }) => type === 'message');

export const agree = (player: TestPlayer, id: string, yes = true): Test =>
  player.put(`/api/matches/${id}/messages/consent`, { agree: yes }).expect(200);
