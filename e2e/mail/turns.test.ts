import type { ParsedMail } from 'mailparser';
import request from 'supertest';
import { describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../api/core/clock.ts';
import { subscribe } from '../../harness/anytime.ts';
import { linksIn } from '../../harness/mail-server.ts';
import { caller, codeOf, shoot, signUp, type TestPlayer, via } from '../../harness/players.ts';
import { advanceTogether, startServer } from '../../harness/server.ts';
import { listen } from '../../harness/sockets.ts';
import { confirm, meet, newReader, type Reader, takeMail, useMailWorld } from './testing/mail.ts';

const world = useMailWorld();
const TURN = 'Your turn: Asha missed.';

async function subjects({ address }: Reader, afterMs: number): Promise<(string | undefined)[]> {
  return (await takeMail(world, address, afterMs)).map(({ subject }) => subject);
}

/** A new match, in which the turn has just come to the reader. */
async function passTurnTo(...given: Parameters<typeof meet>): ReturnType<typeof meet> {
  const met = await meet(...given);
  await shoot(met.asha, met.id);
  return met;
}

const takeSeat = (mail: ParsedMail): ReturnType<TestPlayer['post']> =>
  caller(world.server.url).post('/api/sessions', { seatKey: linksIn(mail)[0].hash.slice(1) });

describe('when', () => {
  test('with no push, within two minutes, in one mail for all that wait, and then not for six hours', async () => {
    const ben = await newReader(world);
    const [first] = [await passTurnTo(ben), await passTurnTo(ben, { turnDays: 3 }, 'Chitra')];
    expect((await first.asha.get(first.path)).body.reachable).toEqual([1]);
    const mails = await takeMail(world, ben.address, MINUTE);
    expect(mails.map(({ subject }) => subject)).toEqual(['2 matches are waiting for you']);
    expect(linksIn(mails[0])).toHaveLength(2);
    expect(await subjects(ben, 7 * HOUR)).toEqual([]);

    await shoot(ben, first.id);
    await shoot(first.asha, first.id);
    expect(await subjects(ben, MINUTE)).toHaveLength(1);
    await passTurnTo(ben);
    expect(await subjects(ben, 6 * HOUR - MINUTE)).toEqual([]);
    expect(await subjects(ben, 2 * MINUTE)).toEqual(['3 matches are waiting for you']);
  });

  test('never for a turn that has been played, a match that has ended, or a live one', async () => {
    const ben = await newReader(world);
    await shoot(ben, (await passTurnTo(ben)).id);
    const { asha, path } = await passTurnTo(ben);
    await asha.post(`${path}/resignation`).expect(200);
    await passTurnTo(ben, { pace: 'live' });
    expect(await subjects(ben, 2 * MINUTE)).toEqual([]);
  });

  test('not while the match is in view, nor once it has been opened', async () => {
    const ben = await newReader(world);
    const { id, asha } = await meet(ben);
    const { socket } = await listen(ben, id);
    await shoot(asha, id);
    const opened = await listen(ben, (await passTurnTo(ben)).id);
    opened.socket.close();
    for (const _ of [1, 2, 3]) expect(await subjects(ben, MINUTE)).toEqual([]);
    socket.close();
  });

  test('with push, only if the turn is still unseen after a day', async () => {
    const [ben, chitra] = [await newReader(world), await newReader(world)];
    for (const each of [ben, chitra]) await subscribe(each, world.push);
    await passTurnTo(ben);
    const { path } = await passTurnTo(chitra);
    await chitra.post(`${path}/presence`, { visible: true }).expect(200);
    expect(await subjects(ben, DAY - MINUTE)).toEqual([]);
    expect(await subjects(ben, 2 * MINUTE)).toEqual([TURN]);
    expect(await subjects(chitra, 0)).toEqual([]);
  });

  test.each([403, 410, 503])('at once if the push service answers %d', async (status) => {
    const ben = await newReader(world);
    await subscribe(ben, world.push);
    const { react } = world.push;
    world.push.react = () => ({ status });
    await passTurnTo(ben);
    const sent = await subjects(ben, MINUTE).finally(() => Object.assign(world.push, { react }));
    expect(sent).toEqual([TURN]);
  });

  test('always before a forfeit: with push, a seen turn, and a mail just sent', async () => {
    const ben = await newReader(world);
    const { path } = await passTurnTo(ben, { turnDays: 1 });
    await ben.post(`${path}/presence`, { visible: true }).expect(200);
    expect(await subjects(ben, 19 * HOUR)).toEqual([]);
    await passTurnTo(ben);
    expect(await subjects(ben, MINUTE)).toHaveLength(1);
    await subscribe(ben, world.push);
    await world.server.advance(12 * MINUTE);
    expect(await subjects(ben, MINUTE)).toEqual([
      'Time is running out: You have less than 5 hours for your turn against Asha.',
    ]);
    expect(await subjects(ben, HOUR)).toEqual([]);
  });

  test('and before the other side may end a match that has no time limit', async () => {
    const ben = await newReader(world);
    await passTurnTo(ben, { turnDays: null });
    expect(await subjects(ben, MINUTE)).toEqual([TURN]);
    expect(await subjects(ben, 26 * DAY)).toEqual([]);
    await world.server.advance(DAY);
    expect(await subjects(ben, MINUTE)).toEqual([expect.stringContaining('Asha can end your match')]);
  });

  test('even if the address came, or the switch went on, after the reminder', async () => {
    const [late, switched] = [await signUp(world.server.url, 'Ben'), await newReader(world)];
    await switched.patch('/api/me/email', { turns: false }).expect(200);
    for (const each of [late, switched]) await passTurnTo(each, { turnDays: null });
    const alone = await signUp(world.server.url, 'Chitra');
    await alone.post('/api/matches', { rules: 'practice' }).expect(201);
    await world.server.advance(28 * DAY);
    for (const _ of [1, 2]) await switched.patch('/api/me/email', { turns: true }).expect(200);
    const [practising, ...readers] = [await confirm(world, alone), await confirm(world, late), switched];
    for (const each of readers) expect(await subjects(each, MINUTE)).toEqual([expect.stringContaining('Asha can end')]);
    expect(await subjects(practising, MINUTE)).toEqual([]);
  });

  test("and before a round's date, which may be days after the match's own reminder", async () => {
    const readers = [await newReader(world), await newReader(world)];
    const cup = (await readers[0].post('/api/competitions', { name: 'Cup', kind: 'league' }).expect(201)).body;
    await readers[1].post(`/api/competition-invites/${cup.code}/accept`).expect(200);
    await readers[0].post(`/api/competitions/${cup.id}/start`).expect(200);
    const mailAfter = async (ms: number): Promise<unknown[]> => {
      await world.server.advance(ms);
      return [...(await subjects(readers[0], MINUTE)), ...(await subjects(readers[1], 0))];
    };
    expect(await mailAfter(0)).toHaveLength(1);
    expect(await mailAfter(2 * DAY)).toEqual([expect.stringContaining('less than 5 days')]);
    expect(await mailAfter(3.5 * DAY)).toEqual([expect.stringContaining('Cup: You have less than 36 hours to finish')]);
  });

  test('quiet hours, the switches and blocks hold', async () => {
    const [quiet, muted, blocker] = [await newReader(world), await newReader(world), await newReader(world)];
    const at = (hours: number): string =>
      new Date(+world.server.context.clock() + hours * HOUR).toISOString().slice(11, 16);
    await quiet.patch('/api/me', { quietHours: { from: at(-1), to: at(2) } }).expect(200);
    await muted.patch('/api/me', { muted: ['turn'] }).expect(200);
    for (const each of [quiet, muted]) await passTurnTo(each);
    const { asha, path } = await meet(blocker);
    await blocker.post(`${path}/resignation`).expect(200);
    await asha.post('/api/matches', { opponent: blocker.id }).expect(201);
    await blocker.put(`/api/me/blocks/${asha.id}`);
    expect(await subjects(quiet, HOUR)).toEqual([]);
    expect(await subjects(quiet, HOUR + MINUTE)).toEqual([TURN]);
    expect([...(await subjects(muted, 0)), ...(await subjects(blocker, 0))]).toEqual([]);
  });

  test('two nodes send one mail between them', async () => {
    const other = await startServer(world.server.env);
    try {
      const ben = await newReader(world);
      for (const _ of [1, 2, 3]) await passTurnTo(ben);
      await world.server.advance(0);
      await other.advance(world.server.context.clock().getTime() - Date.now());
      for (const _ of [1, 2]) await advanceTogether([world.server, other], MINUTE);
      expect(await subjects(ben, 0)).toEqual(['3 matches are waiting for you']);
    } finally {
      await other.stop();
    }
  });
});

describe('what', () => {
  test("is in the reader's language, carries its picture, fetches nothing, and keeps names and messages as text", async () => {
    const ben = await newReader(world);
    await ben.patch('/api/me', { locale: 'ar' }).expect(200);
    const name = '<b>"Bcc: a@b.test';
    const { asha, path } = await passTurnTo(ben, {}, name);
    await asha.post(`${path}/messages`, { text: '<img src="http://127.0.0.1/x"> &amp;' }).expect(201);
    const [mail] = await takeMail(world, ben.address, MINUTE);
    expect(mail.subject).toMatch(/دورك/);
    expect(mail.subject).toContain(name);
    expect(mail.headers.has('bcc')).toBe(false);
    expect(mail.text).toContain('<img src="http://127.0.0.1/x"> &amp;');
    const page = String(mail.html);
    expect(page).toContain('dir="rtl"');
    expect(page).not.toContain('<b>');
    // The parser has put the attachment in its place.
    expect(page.match(/<img src="[^;]*/g)).toEqual(['<img src="data:image/jpeg']);
  });

  test('a name that looks like an encoded word stays as it is in the subject', async () => {
    const ben = await newReader(world);
    await passTurnTo(ben, {}, '=?utf-8?q?x=0Ay?=');
    expect(await subjects(ben, MINUTE)).toEqual(['Your turn: =?utf-8?q?x=0Ay?= missed.']);
  });

  test('"That was not me" ends the links to other matches too', async () => {
    const ben = await newReader(world);
    for (const _ of [1, 2]) await passTurnTo(ben);
    const [mail] = await takeMail(world, ben.address, MINUTE);
    await takeSeat(mail).expect(201);
    const [use] = (await ben.get('/api/me/seat-uses')).body.uses;
    await ben.post(`/api/me/seat-uses/${use.id}/denial`).expect(200);
    await caller(ben.url)
      .post('/api/sessions', { seatKey: linksIn(mail)[1].hash.slice(1) })
      .expect(404);
  });

  test('its link gives that seat and no other, for 14 days, and fetching it changes nothing', async () => {
    const ben = await newReader(world);
    const { id, path, asha } = await passTurnTo(ben);
    const [mail] = await takeMail(world, ben.address, MINUTE);
    const other = await meet(ben);
    const page = await request(ben.url).get(linksIn(mail)[0].pathname).expect(200);
    expect(page.headers['set-cookie']).toBeUndefined();
    const seat = via({ ...ben, token: (await takeSeat(mail).expect(201)).body.token }, ben.url);
    await shoot(seat, id);
    expect(await codeOf(seat.get(other.path))).toBe('404 match_not_found');
    expect(await codeOf(seat.get('/api/me/email'))).toBe('403 seat_only');
    await asha.put(`/api/me/seat-links/${ben.id}`);
    expect((await ben.post(`${path}/turn-link`)).body.url).toContain('#');
    expect((await seat.post(`${path}/turn-link`)).body.url).not.toContain('#');

    await world.server.advance(14 * DAY - HOUR);
    await seat.get(path).expect(200);
    await world.server.advance(HOUR);
    await seat.get(path).expect(401);
    await takeSeat(mail).expect(404);
  });

  test('a rematch that is asked for from its seat can be played there', async () => {
    const ben = await newReader(world);
    const { path } = await passTurnTo(ben);
    const [mail] = await takeMail(world, ben.address, MINUTE);
    const seat = via({ ...ben, token: (await takeSeat(mail)).body.token }, ben.url);
    await seat.post(`${path}/resignation`).expect(200);
    await seat.get(`/api/matches/${(await seat.post(`${path}/rematch`).expect(200)).body.id}`).expect(200);
  });

  test.each(['a block', 'removing the address'])('%s ends its link', async (cause) => {
    const ben = await newReader(world);
    const { asha } = await passTurnTo(ben);
    const [mail] = await takeMail(world, ben.address, MINUTE);
    await takeSeat(mail).expect(201);
    await (cause === 'a block' ? ben.put(`/api/me/blocks/${asha.id}`) : ben.delete('/api/me/email')).expect(204);
    await takeSeat(mail).expect(404);
  });

  test('one click with no cookie stops it, and a scanner that fetches the link does not', async () => {
    const ben = await newReader(world);
    const { asha, path } = await passTurnTo(ben);
    const [{ headerLines }] = await takeMail(world, ben.address, MINUTE);
    const lines = headerLines.map(({ line }) => line);
    expect(lines).toContain('List-Unsubscribe-Post: List-Unsubscribe=One-Click');
    const { pathname } = new URL(/^List-Unsubscribe: <(.*)>$/m.exec(lines.join('\n'))?.[1] ?? '');
    await request(ben.url).get(pathname).expect(200);
    await request(ben.url).post(`${pathname}x`).expect(404);
    expect((await ben.get('/api/me')).body.email).toBe('on');

    await passTurnTo(ben);
    await request(ben.url).post(pathname).type('form').send('List-Unsubscribe=One-Click').expect(200);
    await request(ben.url).post(pathname).field('List-Unsubscribe', 'One-Click').expect(200);
    expect(await subjects(ben, 7 * HOUR)).toEqual([]);
    expect((await asha.get(path)).body.reachable).toEqual([]);
    expect((await ben.get('/api/me/email')).body).toMatchObject({ address: ben.address, turns: false });
  });
});

describe('a mail server in trouble', () => {
  test.each([
    ['recipient', '451 4.7.1 Greylisted'],
    ['recipient', '550 5.7.1 Relaying denied'],
    ['data', '550 5.4.5 Daily sending limit exceeded'],
  ])('loses no mail when the %s gets "%s"', async (step, reply) => {
    const ben = await newReader(world);
    world.smtp.react = (_to, at) => (at === step ? reply : undefined);
    await passTurnTo(ben);
    expect(await subjects(ben, MINUTE)).toEqual([]);
    world.smtp.react = () => undefined;
    expect(await subjects(ben, MINUTE)).toEqual([TURN]);
  });

  test('a permanent refusal stops mail, and the player is told', async () => {
    const ben = await newReader(world);
    let tries = 0;
    world.smtp.react = (to) => (to === ben.address && ++tries ? `550 5.1.1 <${to}> is unknown` : undefined);
    await passTurnTo(ben);
    await takeMail(world, ben.address, MINUTE);
    await passTurnTo(ben);
    await takeMail(world, ben.address, 7 * HOUR);
    expect(tries).toBe(1);
    expect((await ben.get('/api/me')).body.email).toBe('refused');
  });

  test('a node that stops does not wait for one that hangs, and the next sends the mail', async () => {
    const hung = { ...world, server: await startServer(world.smtp.env) };
    const ben = await newReader(hung);
    await passTurnTo(ben);
    const reached = new Promise((resolve) => {
      world.smtp.react = () => new Promise(() => resolve(null));
    });
    const sending = hung.server.advance(MINUTE);
    await reached;
    await Promise.all([hung.server.stop(), sending]);
    world.smtp.react = () => undefined;
    const next = { ...world, server: await startServer(hung.server.env) };
    expect(await takeMail(next, ben.address, 2 * MINUTE).finally(next.server.stop)).toHaveLength(1);
  });

  test('one that hangs delays no shot and no push', async () => {
    const readers = await Promise.all(Array.from({ length: 7 }, () => newReader(world)));
    const { id, asha } = await meet(readers[0]);
    const inbox = await subscribe(asha, world.push);
    await shoot(asha, id);
    for (const each of readers.slice(1)) await passTurnTo(each);
    const held: (() => void)[] = [];
    world.smtp.react = () => new Promise((resolve) => held.push(() => resolve(undefined)));
    const sending = world.server.advance(MINUTE);
    await vi.waitFor(() => expect(held).toHaveLength(5), 20 * SECOND);

    await shoot(readers[0], id);
    await vi.waitFor(() => expect(inbox.received).toHaveLength(1), 20 * SECOND);
    world.smtp.react = () => undefined;
    for (const release of held) release();
    await sending;
    for (const each of readers.slice(1)) expect(await subjects(each, MINUTE)).toEqual([TURN]);
  });
});
