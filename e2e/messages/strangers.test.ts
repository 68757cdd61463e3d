// What someone who was not invited, or means harm, can say, read and undo.
import { describe, expect, onTestFinished, test } from 'vitest';
import { HOUR } from '../../api/core/clock.ts';
import { TRANSLATIONS } from '../../api/core/text/languages.ts';
import { startNotifiedMatch, takePushes, useWorld } from '../../harness/anytime.ts';
import {
  bothShoot,
  caller,
  codeOf,
  shoot,
  signUp,
  startMatch,
  startQuickMatch,
  viewOf,
} from '../../harness/players.ts';
import { listen } from '../../harness/sockets.ts';
import { admin } from '../admin/testing/admin.ts';
import { agree, hasMark, pageOf, say, send, textsOf } from './testing/messages.ts';

const world = useWorld();

const signUpAll = (...names) => Promise.all(names.map((name) => signUp(world.server.url, name)));
const join = async (player, invite) => (await player.post(`/api/invites/${invite}/accept`).expect(200)).body;
const reportsOf = async ({ id }) => (await admin(world.server, 'reports', { all: true, player: id })).reports;
const report = async (player, body) =>
  (await player.post('/api/reports', { reason: 'Rude', ...body }).expect(201)).body.id;

describe('an invite', () => {
  async function invite(options = {}) {
    const [asha, ben] = await signUpAll('Asha', 'Ben');
    const view = (await asha.post('/api/matches', options).expect(201)).body;
    await say(asha, view.id, 'For my guest');
    return { ...view, asha, ben };
  }

  test('by its long token gives the greeting and typing at once, and the seat says how it was taken', async () => {
    const { id, inviteToken, asha, ben } = await invite();
    expect(inviteToken).toMatch(/^\w{26}$/);
    expect(await (await fetch(`${asha.url}/join/${inviteToken}`)).text()).toContain('Asha invites you');
    expect(await join(ben, inviteToken)).toMatchObject({ code: null, inviteToken: null });
    await say(ben, id, 'Thanks for asking');
    expect(await textsOf(ben, id)).toEqual(['For my guest', 'Thanks for asking']);
    const seats = await world.server.context.prisma.seat.findMany({ where: { matchId: id }, orderBy: { seat: 'asc' } });
    expect(seats.map(({ joinedBy }) => joinedBy)).toEqual([null, 'token']);
  });

  const SIGNS = {
    agrees: ({ asha, id }) => agree(asha, id),
    shoots: ({ asha, id }) => shoot(asha, id),
    writes: ({ asha, id }) => say(asha, id, 'There you are'),
  };

  test.for(Object.keys(SIGNS))('by its short code gives neither until the host %s', async (sign) => {
    const table = await invite({ seat: 1 });
    const { id, code, asha, ben } = table;
    expect((await join(ben, code)).players[0]).toMatchObject({ unconfirmed: true });
    await viewOf(asha, id);
    await agree(ben, id);
    await shoot(ben, id);
    await say(ben, id, { phrase: 'hello' });
    expect(await codeOf(send(ben, id, 'My number is'))).toBe('403 phrases_only');
    expect(await textsOf(ben, id)).toEqual(['Hello!']);
    expect((await ben.get('/api/me/export')).text).not.toContain('For my guest');

    await SIGNS[sign](table);
    await say(ben, id, 'At last');
    expect((await textsOf(ben, id)).slice(0, 2)).toEqual(['For my guest', 'Hello!']);
    const challenge = (await ben.post('/api/matches', { opponent: asha.id }).expect(201)).body;
    expect(await pageOf(ben, challenge.id)).toMatchObject({ allows: 'text', strangers: null });
    expect(await world.server.context.prisma.seat.count({ where: { matchId: id, joinedBy: 'code' } })).toBe(1);
  });

  test('by its code gives no way round, by a challenge, a rematch or the question', async () => {
    const { id, code, asha, ben } = await invite();
    await join(ben, code);
    const challenge = (await ben.post('/api/matches', { opponent: asha.id }).expect(201)).body;
    await asha.post(`/api/matches/${id}/resignation`).expect(200);
    const rematch = (await ben.post(`/api/matches/${id}/rematch`).expect(200)).body;
    for (const each of [id, challenge.id, rematch.id])
      expect(await codeOf(send(ben, each, 'Psst'))).toBe('403 phrases_only');
    expect(await codeOf(ben.put(`/api/matches/${id}/question`, { text: 'Psst' }))).toBe('403 phrases_only');
    expect(await textsOf(ben, rematch.id)).toEqual([]);
  });

  test('keeps its greeting from a guest whom the host has blocked', async () => {
    const { id, code, asha, ben } = await invite();
    await join(ben, code);
    await asha.put(`/api/me/blocks/${ben.id}`).expect(204);
    await shoot(asha, id);
    expect(await textsOf(ben, id)).toEqual([]);
  });

  test('to doubles keeps typed words and the token from a guest by code, until the teams are set', async () => {
    const { id, code, inviteToken, asha, ben } = await invite({ seats: 4 });
    const [cy, dev] = await signUpAll('Cy', 'Dev');
    expect(await join(ben, code)).toMatchObject({ code, inviteToken: null });
    for (const friend of [cy, dev]) await join(friend, inviteToken);
    await say(cy, id, 'Who is Ben?');
    expect(await codeOf(send(ben, id, 'Me'))).toBe('403 phrases_only');
    await asha.post(`/api/matches/${id}/start`, { players: [ben, cy, asha, dev].map((each) => each.id) }).expect(200);
    await say(ben, id, 'Me');
    expect([await textsOf(ben, id), await textsOf(dev, id)]).toEqual([['Me'], ['Who is Ben?', 'Me']]);
  });

  test('that is used or withdrawn names nobody', async () => {
    const [used, withdrawn] = [await invite(), await invite()];
    await join(used.ben, used.code);
    await withdrawn.asha.post(`/api/matches/${withdrawn.id}/cancellation`).expect(200);
    for (const form of [used.code, used.inviteToken, withdrawn.code]) {
      expect((await caller(used.asha.url).get(`/api/invites/${form}`).expect(200)).body.host).toBe('');
      expect(await (await fetch(`${used.asha.url}/join/${form}`)).text()).not.toContain('Asha');
    }
  });

  test('to a competition has a token too, which followers do not get, and names nobody after the start', async () => {
    const [asha, ben] = await signUpAll('Asha', 'Ben');
    const { id, code, inviteToken } = (
      await asha.post('/api/competitions', { name: 'Asha’s cup', kind: 'league' }).expect(201)
    ).body;
    expect(await (await fetch(`${asha.url}/join/${inviteToken}`)).text()).toContain('Asha’s cup');
    await ben.post(`/api/competition-invites/${inviteToken}/accept`).expect(200);
    const { followToken } = (await asha.put(`/api/competitions/${id}/follow-link`).expect(200)).body;
    expect((await caller(asha.url).get(`/api/follow/${followToken}`).expect(200)).text).not.toContain(inviteToken);
    await asha.post(`/api/competitions/${id}/start`).expect(200);
    expect((await caller(asha.url).get(`/api/competition-invites/${code}`).expect(200)).text).not.toContain('Asha');
  });
});

describe("the winner's question", () => {
  async function won(table) {
    await bothShoot(table);
    const path = `/api/matches/${table.id}`;
    await table.ben.post(`${path}/resignation`).expect(200);
    return {
      ...table,
      ask: (body) => table.asha.put(`${path}/question`, body),
      answer: (body) => table.ben.put(`${path}/answer`, body),
    };
  }

  test('between strangers is a set phrase, and so is its answer, each in the language of its reader', async () => {
    const { id, asha, ben, ask, answer } = await won(await startQuickMatch(world.server.url));
    await ben.patch('/api/me', { locale: 'ta' }).expect(200);
    expect(await codeOf(ask({ text: 'Where do you live?' }))).toBe('403 phrases_only');
    for (const body of [{}, { phrase: 'hello' }, { phrase: 'day', text: 'a' }])
      expect(await codeOf(ask(body))).toBe('400 malformed');
    await ask({ phrase: 'teacher' }).expect(200);
    expect((await viewOf(ben, id)).question).toMatchObject({
      phrase: 'teacher',
      text: TRANSLATIONS.ta['phrase.teacher'],
    });
    expect(await codeOf(answer({ text: 'Call me' }))).toBe('403 phrases_only');
    await answer({ text: TRANSLATIONS.ta['phrase.teacher-self'] }).expect(200);
    expect((await viewOf(asha, id)).question.answer).toEqual({
      seat: 1,
      phrase: 'teacher-self',
      text: 'I taught myself.',
    });
    await ben.delete('/api/me').expect(204);
    expect((await viewOf(asha, id)).question.answer).toEqual({ seat: 1, text: null });
  });

  test('can be typed once both agree, and with MESSAGES=off can only be declined', async () => {
    const { id, players, ask, answer } = await won(await startQuickMatch(world.server.url));
    const unasked = await won(await startMatch(world.server.url));
    for (const player of players) await agree(player, id);
    await ask({ text: 'Tea?' }).expect(200);
    const { settings } = world.server.context;
    settings.MESSAGES = false;
    onTestFinished(() => void Object.assign(settings, { MESSAGES: true }));
    expect(await codeOf(unasked.ask({ phrase: 'day' }))).toBe('403 messages_off');
    expect(await codeOf(answer({ text: 'Yes' }))).toBe('403 messages_off');
    await answer({ text: null }).expect(200);
  });

  test('is quoted by a report, which keeps it until closed though its writer deletes it', async () => {
    const { id, asha, ben, ask, answer } = await won(await startMatch(world.server.url));
    const early = await report(ben, { playerId: asha.id, matchId: id });
    await ask({ text: 'Something rude' }).expect(200);
    expect(await report(ben, { playerId: asha.id, matchId: id })).toBe(early);
    await asha.delete(`/api/matches/${id}/question`).expect(200);
    expect(await viewOf(ben, id)).toMatchObject({ question: { text: '', deleted: true }, notes: [] });
    expect(await codeOf(ask({ text: 'Another' }))).toBe('409 already_asked');
    expect(await codeOf(answer({ text: 'What?' }))).toBe('409 nothing_to_answer');
    expect(await reportsOf(asha)).toMatchObject([{ quote: 'Something rude' }]);
    await admin(world.server, 'close', { id: early });
    expect(await reportsOf(asha)).toMatchObject([{ quote: null }]);
  });

  test('and its answer can be deleted by the operator', async () => {
    const { id, asha, ben, ask, answer } = await won(await startMatch(world.server.url));
    await ask({ text: 'Rude question' }).expect(200);
    await answer({ text: 'Rude answer' }).expect(200);
    await report(asha, { playerId: ben.id, matchId: id });
    expect(await admin(world.server, 'delete-question', { id })).toMatchObject({ changed: true });
    expect(
      JSON.stringify(await world.server.context.prisma.match.findUnique({ where: { id }, select: { question: true } })),
    ).not.toContain('Rude');
    expect(await reportsOf(ben)).toMatchObject([{ quote: 'Rude answer' }]);
  });
});

describe('a deleted message', () => {
  const remove = (player, id, message) => player.delete(`/api/matches/${id}/messages/${message.id}`);

  test('goes from the list, sockets, exports, Home and waiting pushes, and a repeat does not bring it back', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    const at = (hours) => new Date(world.server.context.clock().getTime() + hours * HOUR).toISOString().slice(11, 16);
    await ben.patch('/api/me', { quietHours: { from: at(-1), to: at(2) } }).expect(200);
    const keyed = () => send(asha, id, 'Regretted').set('Idempotency-Key', 'once');
    const message = (await keyed().expect(201)).body;
    const { socket, heard } = await listen(ben, id);
    expect(await codeOf(remove(ben, id, message))).toBe('404 message_not_found');
    for (const _ of ['sent', 'sent again']) await remove(asha, id, message).expect(204);
    await expect.poll(() => heard('message-deleted')).toEqual([{ type: 'message-deleted', id: message.id }]);
    socket.close();

    expect(await codeOf(keyed())).toBe('404 message_not_found');
    expect(await pageOf(ben, id)).toMatchObject({ messages: [], deleted: [message.id] });
    expect(await hasMark(ben, id)).toBe(false);
    expect((await asha.get('/api/me/export')).body.matches[0].messages).toEqual([]);
    expect(await world.server.context.prisma.message.count({ where: { text: 'Regretted' } })).toBe(0);
    await world.server.advance(3 * HOUR);
    expect(await takePushes(world, bens)).toEqual([]);
  });

  test('leaves the mark of another that is unread', async () => {
    const { id, asha, ben } = await startMatch(world.server.url);
    await say(asha, id, 'Kept');
    await remove(asha, id, await say(asha, id, 'Regretted')).expect(204);
    expect([await textsOf(ben, id), await hasMark(ben, id)]).toEqual([['Kept'], true]);
  });

  test('by the operator is logged, and stays quoted only in reports that are open', async () => {
    const { id, asha, ben } = await startMatch(world.server.url);
    await say(asha, id, 'Something rude');
    const [{ id: messageId }] = (await admin(world.server, 'messages', { id: asha.id })).messages;
    await admin(world.server, 'close', { id: await report(ben, { playerId: asha.id, messageId }) });
    const open = await report(ben, { playerId: asha.id, messageId });
    const quotes = async () => (await reportsOf(asha)).map(({ quote }) => quote).sort();
    expect(await admin(world.server, 'delete-message', { id: messageId })).toMatchObject({ changed: true });
    expect([await textsOf(ben, id), await quotes()]).toEqual([[], ['Something rude', null]]);
    await admin(world.server, 'close', { id: open });
    expect(await quotes()).toEqual([null, null]);
    expect((await admin(world.server, 'log', { player: asha.id })).acts.map(({ act }) => act)).toContain(
      'delete-message',
    );
    await expect(admin(world.server, 'delete-message', { id })).rejects.toThrow('No message has the id');
  });
});

test('an open report keeps its name and quote when both players delete themselves, and goes once it is closed', async () => {
  const { id, asha, ben, players } = await startMatch(world.server.url);
  const open = await report(ben, { playerId: asha.id, messageId: (await say(asha, id, 'Something rude')).id });
  for (const player of players) await player.delete('/api/me').expect(204);
  expect(await reportsOf(asha)).toMatchObject([
    { player: { nameThen: 'Asha' }, quote: 'Something rude', reason: 'Rude' },
  ]);
  await admin(world.server, 'close', { id: open });
  expect(await reportsOf(asha)).toEqual([]);
});
