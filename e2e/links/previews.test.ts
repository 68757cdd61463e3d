import { createCanvas, loadImage } from '@napi-rs/canvas';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { limit } from '../../api/core/limits.ts';
import { momentOf, picturePath, turnPath } from '../../api/matches/links/token.ts';
import { loadMatch } from '../../api/matches/store.ts';
import { Painter } from '../../api/server/pictures/painter.ts';
import { ServiceClient } from '../../client/index.ts';
import { sizesOf, toView } from '../../common/board/geometry.ts';
import { chromiumPath, openDevice } from '../../harness/browser.ts';
import { caller, codeOf, playOn, shoot, signUp, startMatch } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { useBrowser } from '../../harness/venue.ts';
import { SERVICE_KEY, startReceiver, WEBHOOK_SECRET } from '../../harness/webhook-receiver.ts';
import { colourOf, STANDARD } from '../../shared-sim/internal.ts';

const BREAK = { placement: 3000, angle: -7000, power: 10_000 };

let server;
let receiver;
beforeAll(async () => {
  receiver = await startReceiver();
  server = await startServer({ SERVICE_KEY, WEBHOOK_SECRET, WEBHOOK_URL: receiver.url });
});
afterAll(() => Promise.all([server.stop(), receiver.stop()]));

async function previewOf(address) {
  const page = await (await fetch(new URL(address, server.url))).text();
  const tags = [...page.matchAll(/<meta property="og:([\w:]+)" content="([^"]*)">/g)];
  return Object.fromEntries(tags.map(([, name, content]) => [name, content]));
}

async function pictureAt(address) {
  const response = await fetch(new URL(address, server.url));
  expect(Object.fromEntries(response.headers)).toMatchObject({ 'cross-origin-resource-policy': 'cross-origin' });
  const bytes = Buffer.from(await response.arrayBuffer());
  expect(bytes.length).toBeLessThan(300_000);
  return { bytes, type: response.headers.get('content-type') };
}

/** The share of the coins that the picture shows where they lie, as seen from a side. */
async function coinsShown(address, pieces, view) {
  const pen = createCanvas(1200, 630).getContext('2d');
  pen.drawImage(await loadImage((await pictureAt(address)).bytes), 0, 0);
  const scale = 303 / sizesOf(STANDARD).extent;
  const coins = pieces.filter(({ id }) => id > 0);
  const shown = coins.filter((coin) => {
    const { x, y } = toView(coin, view);
    const { data } = pen.getImageData(596 + x * scale, 311 + y * scale, 8, 8);
    const blue = data.reduce((sum, value, at) => (at % 4 === 2 ? sum + value / 64 : sum), 0);
    return colourOf(coin.id) === 'white' ? blue > 165 : blue < 85;
  });
  return shown.length / coins.length;
}

async function momentFor(id, seat) {
  const match = await loadMatch(server.context.prisma, id);
  return momentOf(match, match.seats[seat]);
}

test("a turn link's preview is the board as of that turn, from its reader's side", async () => {
  const { id, asha, players } = await startMatch(server.url);
  await asha.patch('/api/me', { name: '"><b>Asha' });
  const { state } = await shoot(asha, id, BREAK);
  const path = turnPath(server.context, await momentFor(id, 1));
  await playOn(players, id, { until: (view) => view.state.seq > 5 });

  const preview = await previewOf(`${path}.`);
  expect(preview).toMatchObject({
    title: expect.stringMatching(/^&#34;&#62;&#60;b&#62;Asha /),
    description: expect.stringMatching(/^Carrom: .*Asha against Ben$/),
    url: server.url + path,
  });
  expect(await coinsShown(preview.image, state.pieces, 2)).toBe(1);
  expect(await coinsShown(preview.image, state.pieces, 0)).toBeLessThan(0.6);

  const token = /turn-(.*)\.jpg/.exec(preview.image)[1];
  expect(await codeOf(caller(server.url).get(`/api/turns/${token}`))).toBe('404 link_not_found');
  expect(await codeOf(caller(server.url).get(`/pictures/turn-${token.slice(1)}.jpg`))).toBe('404 link_not_found');
});

test('invite, watch, competition and daily links each have a preview of their own', async () => {
  const asha = await signUp(server.url, 'Asha');
  const invite = (await asha.post('/api/matches', { table: 'family' })).body;
  const table = await startMatch(server.url);
  await shoot(table.asha, table.id, BREAK);
  const { watchToken } = (await table.ben.put(`/api/matches/${table.id}/watch-link`)).body;
  const cup = (await asha.post('/api/competitions', { name: 'Cup', kind: 'league', match: { table: 'tournament' } }))
    .body;
  const { followToken } = (await asha.put(`/api/competitions/${cup.id}/follow-link`)).body;
  const titles = {
    [`/join/${invite.inviteToken}`]: 'Asha invites you to carrom',
    [`/watch/${watchToken}`]: 'Carrom: Asha against Ben',
    [`/join/${cup.code}`]: 'Enter Cup, a carrom competition',
    [`/follow/${followToken}`]: 'Follow Cup, a carrom competition',
    '/daily/2026-01-05': expect.stringMatching(/^The daily carrom board for .*January.* 2026$/),
  };
  const pictures = new Set();
  for (const [path, title] of Object.entries(titles)) {
    const preview = await previewOf(path);
    expect(preview).toMatchObject({ title, description: expect.stringMatching(/./), url: server.url + path });
    const { bytes, type } = await pictureAt(preview.image);
    expect(type).toBe('image/jpeg');
    pictures.add(bytes.toString('base64'));
  }
  expect(pictures.size).toBe(4);

  await table.ben.delete(`/api/matches/${table.id}/watch-link`);
  for (const path of [`/watch/${watchToken}`, '/t/cut', '/daily/2999-01-01', '/follow/%00', `/m/${table.id}`]) {
    expect(await previewOf(path)).toMatchObject({ title: 'Carrom Anytime', image: `${server.url}/preview.png` });
  }
});

test('with no PUBLIC_URL, a host app still gets a link for a chat and a picture of that moment', async () => {
  const service = new ServiceClient({ baseUrl: server.url, key: SERVICE_KEY });
  for (const name of ['Asha', 'Ben']) await service.savePlayer(name, name);
  const made = await service.createMatch({ players: ['Asha', 'Ben'] });
  const asha = caller(server.url, (await service.signIn('Asha')).token);
  await shoot(asha, made.id);
  await server.advance(0);
  const { data } = receiver.deliveries.find(
    ({ event }) => event.data.matchId === made.id && event.data.seq === 1,
  ).event;
  const { url, pictureUrl, state } = await service.getMatch(made.id);
  expect(data).toMatchObject({ url, pictureUrl });
  expect(pictureUrl).not.toBe(made.pictureUrl);
  expect(await previewOf(url)).toMatchObject({ title: 'Asha missed. Your turn.', image: pictureUrl });
  expect(await coinsShown(pictureUrl, state.pieces, 2)).toBe(1);
});

describe.skipIf(!chromiumPath)('in a browser', () => {
  const held = useBrowser();

  test("a host app's user who opens a match's link is sent back to that app, and never to another device", async () => {
    const service = new ServiceClient({ baseUrl: server.url, key: SERVICE_KEY });
    for (const name of ['Asha', 'Ben']) await service.savePlayer(name, name);
    const { id, url } = await service.createMatch({ players: ['Asha', 'Ben'] });
    const { page } = await openDevice(held.browser);
    for (const address of [url, `${server.url}/m/${id}`]) {
      await page.goto(address);
      await page.getByText(/from the app that sent you|another app, open the match there/).waitFor();
      expect(await page.locator('main').innerText()).not.toMatch(/another device/i);
    }
  });
});

test('with the queue full, one more picture is refused without waiting for the rest', async () => {
  const painter = new Painter(server.context.log);
  const never = () => new Promise<never>(() => {});
  for (let count = 0; count <= limit.picturesWaiting; count++) void painter.picture('crowd', `${count}`, never);
  await expect(painter.picture('crowd', 'one more', never)).rejects.toMatchObject({ code: 'overloaded' });
});

test('where the drawing library cannot load, links get the plain picture', async () => {
  const { painter, log } = server.context;
  server.context.painter = new Painter(log, 'data/no-such-program.js');
  onTestFinished(() => void Object.assign(server.context, { painter }));
  const { id } = await startMatch(server.url);
  const path = picturePath(server.context, await momentFor(id, 0));
  for (const { type } of [await pictureAt(path), await pictureAt(path)]) expect(type).toBe('image/png');
  expect(server.logs.filter((line) => line.includes('cannot draw'))).toHaveLength(1);
});
