import { describe, expect, test } from 'vitest';
import { findPlayers } from '../../api/admin/lookup.ts';
import { DAY, HOUR, MINUTE } from '../../api/core/clock.ts';
import { limit } from '../../api/core/limits.ts';
import { cleanUp } from '../../api/server/clean-up.ts';
import { linkDevice, subscribe } from '../../harness/anytime.ts';
import { codeIn } from '../../harness/mail-server.ts';
import { caller, codeOf, shoot, signUp, type TestPlayer, via } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { confirm, meet, newAddress, newReader, takeMail, useMailWorld } from './testing/mail.ts';

const SERVICE_KEY = 'k'.repeat(32);
const world = useMailWorld({ SITE_NAME: 'Club 20240101', SERVICE_KEY, HOST_MANAGES_USERS: 'on' });
const stranger = (): ReturnType<typeof caller> => caller(world.server.url);
const signIn = (address: string, code: string): ReturnType<TestPlayer['post']> =>
  stranger().post('/api/sessions', { address, code });

async function askForCode(address: string): Promise<string> {
  await stranger().post('/api/email-sign-ins', { address }).expect(202);
  return codeIn((await takeMail(world, address))[0]);
}

describe('confirming an address', () => {
  test('takes the code only from the device that asked, and sends nothing more until then', async () => {
    const [ben, address] = [await signUp(world.server.url, 'Ben 7654321'), newAddress()];
    await ben.put('/api/me/email', { address: ` ${address.toUpperCase()} ` }).expect(202);
    const [mail] = await takeMail(world, address);
    expect(`${mail.subject}${mail.text}${mail.html}`).not.toMatch(/Ben|http/);
    const code = codeIn(mail);
    for (const other of [await linkDevice(ben), await signUp(world.server.url, 'Owner')])
      expect(await codeOf(other.put('/api/me/email/confirmation', { code }))).toBe('404 code_not_found');
    expect(await codeOf(signIn(address, code))).toBe('404 code_not_found');

    const { id, asha } = await meet(ben);
    await shoot(asha, id);
    await stranger().post('/api/email-sign-ins', { address }).expect(202);
    expect(await takeMail(world, address, 2 * MINUTE)).toEqual([]);
    expect((await ben.get('/api/me/email')).body).toMatchObject({ address: null, pending: { address } });

    const inArabicDigits = code.replace(/\d/g, (digit) => `${'٠١٢٣٤٥٦٧٨٩'[Number(digit)]} `);
    const { body } = await ben.put('/api/me/email/confirmation', { code: inArabicDigits }).expect(200);
    expect(body).toEqual({ address, turns: true, refused: false, pending: null });
    expect((await ben.get('/api/me')).body.email).toBe('on');
  });

  test('a mistyped address can no longer be confirmed once another is typed', async () => {
    const [ben, typo] = [await signUp(world.server.url, 'Ben'), newAddress()];
    await ben.put('/api/me/email', { address: typo }).expect(202);
    const code = codeIn((await takeMail(world, typo))[0]);
    await ben.put('/api/me/email', { address: newAddress() }).expect(202);
    await ben.put('/api/me/email/confirmation', { code }).expect(404);
  });

  test('a new address tells the old one, whose codes end', async () => {
    const ben = await newReader(world);
    const code = await askForCode(ben.address);
    const { address } = await confirm(world, ben);
    const mails = await takeMail(world, ben.address);
    expect(mails.map(({ subject }) => subject)).toEqual(['Your address at Carrom Anytime was changed']);
    expect(mails[0].text).not.toContain(address);
    await signIn(ben.address, code).expect(404);
  });

  test('so does removing it, and nothing that the session does next holds that back', async () => {
    const [removed, replaced] = [await newReader(world), await newReader(world)];
    world.smtp.react = (to) => ([removed.address, replaced.address].includes(to) ? '451 4.7.1 Greylisted' : undefined);
    await removed.delete('/api/me/email').expect(204);
    for (const each of [removed, replaced]) await (await confirm(world, each)).delete('/api/me/email').expect(204);
    await world.server.advance(2 * DAY);
    await cleanUp(world.server.context);
    world.smtp.react = () => undefined;
    for (const { address } of [removed, replaced]) {
      const mails = await takeMail(world, address, HOUR);
      expect(mails.map(({ subject }) => subject)).toEqual(['Your address at Carrom Anytime was changed']);
    }
    expect((await removed.get('/api/me/export')).body.email).toBeUndefined();
  });

  test('a large family confirms one address in one sitting', async () => {
    const { address } = await newReader(world);
    for (let n = 0; n < limit.mailCodesPerHour; n++) await newReader(world, 'Cousin', address);
    expect(await findPlayers(world.server.context.prisma, address, 20)).toHaveLength(limit.mailCodesPerHour + 1);
  });

  test('an address that the mail server refuses is shown as refused', async () => {
    const [ben, address] = [await signUp(world.server.url, 'Ben'), newAddress()];
    world.smtp.react = (to) => `550 5.1.1 <${to}> is unknown`;
    await ben.put('/api/me/email', { address }).expect(202);
    await world.server.advance(0);
    expect((await ben.get('/api/me/email')).body.pending).toEqual({ address, refused: true });
  });

  test("a seat taken by key can neither set, read nor remove its player's address", async () => {
    const ben = await newReader(world);
    const { path, asha } = await meet(ben);
    await ben.put(`/api/me/seat-links/${asha.id}`);
    const seatKey = new URL((await asha.post(`${path}/turn-link`)).body.url).hash.slice(1);
    const seat = via({ ...ben, token: (await stranger().post('/api/sessions', { seatKey })).body.token }, ben.url);
    const tries = [
      seat.get('/api/me/email'),
      seat.put('/api/me/email', { address: newAddress() }),
      seat.put('/api/me/email/confirmation', { code: '12345678' }),
      seat.patch('/api/me/email', { turns: false }),
      seat.delete('/api/me/email'),
    ];
    expect(new Set(await Promise.all(tries.map(codeOf)))).toEqual(new Set(['403 seat_only']));
    expect((await seat.get('/api/me')).body.email).toBeUndefined();
  });
});

describe('the way back', () => {
  test('gives the player back once, in quiet hours and with turn mail off, whatever they are called', async () => {
    const ben = await newReader(world, '9876543210');
    await ben.patch('/api/me/email', { turns: false }).expect(200);
    const at = (hours: number): string =>
      new Date(+world.server.context.clock() + hours * HOUR).toISOString().slice(11, 16);
    await ben.patch('/api/me', { quietHours: { from: at(-1), to: at(1) } }).expect(200);
    const inbox = await subscribe(ben, world.push);
    const [first, second] = [await askForCode(ben.address), await askForCode(ben.address)];
    const answers = await Promise.all([first, first, first].map((code) => signIn(ben.address, code)));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 404, 404]);
    const { player, token } = answers.find(({ ok }) => ok)?.body ?? {};
    expect(player).toEqual({ id: ben.id, name: ben.name });
    await caller(ben.url, token).get('/api/me/devices').expect(200);
    await signIn(ben.address, second).expect(404);
    expect(inbox.received).toEqual([]);
  });

  test('a code ends after a few wrong tries, even at once, or some minutes', async () => {
    const { address } = await newReader(world);
    const guessed = await askForCode(address);
    await Promise.all(
      Array.from({ length: limit.mailCodeTries }, (_, n) => signIn(address, `0000000${n}`).expect(404)),
    );
    await signIn(address, guessed).expect(404);
    const old = await askForCode(address);
    await world.server.advance(limit.mailCodeMinutes * MINUTE);
    await signIn(address, old).expect(404);
    await signIn(address, await askForCode(address)).expect(201);
  });

  test('answers alike for a known address and an unknown one, and floods neither', async () => {
    const [{ address }, unknown] = [await newReader(world), newAddress()];
    const answersTo = (to: string): Promise<unknown[]> =>
      Promise.all(
        Array.from({ length: 12 }, async () => {
          const { status, text, headers } = await stranger().post('/api/email-sign-ins', { address: to });
          return [status, text, Object.keys(headers)];
        }),
      );
    expect(await answersTo(address)).toEqual(await answersTo(unknown));
    expect(await takeMail(world, address)).toHaveLength(limit.mailCodesPerHour);
    expect(await takeMail(world, unknown)).toEqual([]);
    expect((await signIn(address, '00000000')).text).toBe((await signIn(unknown, '00000000')).text);
  });

  test('many players cannot flood one inbox under several spellings, nor one player many', async () => {
    const spellings = Array.from({ length: 7 }, (_, n) => `vic${n % 2 ? '.' : ''}tim+${n}@inbox.test`);
    for (const address of spellings) {
      const pest = await signUp(world.server.url, 'Pest');
      await pest.put('/api/me/email', { address }).expect(202);
      // Or it would show how many others have asked.
      expect((await pest.get('/api/me/email')).body.pending).toEqual({ address, refused: false });
    }
    await world.server.advance(0);
    expect(spellings.flatMap(world.smtp.inbox)).toHaveLength(limit.mailCodesPerHour);

    const pest = await signUp(world.server.url, 'Pest');
    for (let n = 0; n < limit.mailCodesPerHour; n++)
      await pest.put('/api/me/email', { address: newAddress() }).expect(202);
    expect(await codeOf(pest.put('/api/me/email', { address: newAddress() }))).toBe('429 rate_limited');
  });

  test('a repeated request with one Idempotency-Key sends one mail', async () => {
    const { address } = await newReader(world);
    for (const _ of [1, 2])
      await stranger().post('/api/email-sign-ins', { address }).set('Idempotency-Key', 'a').expect(202);
    expect(await takeMail(world, address)).toHaveLength(1);
  });

  test('a family that shares an address gets a code for each player', async () => {
    const mother = await newReader(world, 'Mother');
    const son = await newReader(world, 'Son', mother.address);
    await stranger().post('/api/email-sign-ins', { address: son.address }).expect(202);
    const [{ text = '' }] = await takeMail(world, son.address);
    const names: string[] = [];
    for (const [, code, name] of text.matchAll(/(\d{8})\s+for (\w+)/g)) {
      expect((await signIn(son.address, code).expect(201)).body.player.name).toBe(name);
      names.push(name);
    }
    expect(names).toEqual(['Mother', 'Son']);
    await son.delete('/api/me').expect(204);
    expect((await signIn(son.address, await askForCode(son.address))).body.player.id).toBe(mother.id);
  });

  test('is denied to a user whom the host manages, even with an address from before', async () => {
    const ben = await newReader(world);
    const code = await askForCode(ben.address);
    await world.server.context.prisma.player.update({ where: { id: ben.id }, data: { externalId: 'ben' } });
    expect(await codeOf(signIn(ben.address, code))).toBe('403 managed_by_host');
    expect(await codeOf(ben.put('/api/me/email', { address: newAddress() }))).toBe('403 managed_by_host');
    await stranger().post('/api/email-sign-ins', { address: ben.address }).expect(202);
    const { id, asha } = await meet(ben);
    await shoot(asha, id);
    expect(await takeMail(world, ben.address, 2 * MINUTE)).toEqual([]);
  });
});

test('an address is in the export and found by the operator, is shown to no opponent, and goes with its player', async () => {
  const { prisma } = world.server.context;
  const ben = await newReader(world);
  const { path, asha } = await meet(ben);
  await askForCode(ben.address);
  expect((await ben.get('/api/me/export')).body.email.address).toBe(ben.address);
  expect(await findPlayers(prisma, ben.address.toUpperCase(), 5)).toMatchObject([{ id: ben.id }]);
  for (const each of [path, '/api/matches', '/api/me/export'])
    expect((await asha.get(each).expect(200)).text).not.toContain(ben.address);

  await ben.delete('/api/me').expect(204);
  const rows = await Promise.all([prisma.mailbox.findMany(), prisma.mailRequest.findMany(), prisma.job.findMany()]);
  expect(JSON.stringify(rows)).not.toContain(ben.address);
  await stranger().post('/api/email-sign-ins', { address: ben.address }).expect(202);
  expect(await takeMail(world, ben.address, DAY)).toEqual([]);
});

test('a site without mail says nothing of it, and refuses to send any', async () => {
  const server = await startServer();
  try {
    const ben = await signUp(server.url, 'Ben');
    for (const path of ['/api/site', '/api/me']) expect((await ben.get(path)).text).not.toContain('mail');
    expect(await codeOf(ben.put('/api/me/email', { address: newAddress() }))).toBe('403 mail_off');
    expect(await codeOf(ben.post('/api/email-sign-ins', { address: newAddress() }))).toBe('403 mail_off');
  } finally {
    await server.stop();
  }
});
