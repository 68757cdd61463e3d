// Competitions that the organiser, the host app and the operator can all run.
import { randomUUID } from 'node:crypto';
import type { HostedCompetition } from '../../../../api/host-apps/competition-schemas.ts';
import { type TestPlayer, via } from '../../../../harness/players.ts';
import { made } from '../../../../harness/things.ts';
import { listOf } from '../inputs.ts';
import type { Prepare } from '../trial.ts';
import { perWorld, type World } from '../world.ts';

export type Member = { id: string; externalId: string | null };

/** `members` are the host's players, and `named` came from a list. */
export type Cup = { view: HostedCompetition; path: string; organiser: TestPlayer; members: Member[]; named: Member[] };
export type Terms = { started?: boolean; doubles?: boolean; empty?: boolean };

export async function hostedPlayer({ host, server }: World): Promise<TestPlayer & { externalId: string }> {
  const externalId = randomUUID();
  const { player } = await made(host.put(`/api/service/players/${externalId}`, { name: 'Guest' }));
  const { token } = await made(host.post(`/api/service/players/${externalId}/sessions`));
  return { ...via({ ...player, token }, server.url), externalId };
}

/** A different few each time, since nobody may be in very many competitions. */
export function someUsers({ crowd, random }: World, count: number): string[] {
  const first = random(crowd.length / 2 - count);
  return crowd.slice(first, first + count).map(({ externalId }) => externalId);
}

/** Groups and then a knock-out, which has the most fixtures of any kind at this size. */
export async function makeCup(world: World, { started, doubles, empty }: Terms): Promise<Cup> {
  const { host, counts, random } = world;
  const organiser = await hostedPlayer(world);
  const players = empty ? [] : someUsers(world, Math.floor(counts.entrants / 2));
  const terms = { name: 'Cup', kind: 'groups', match: { seats: doubles ? 4 : 2 }, organiser: organiser.externalId };
  const { id } = await made(host.post('/api/service/competitions', { ...terms, players }));
  const path = `/api/service/competitions/${id}`;
  if (!empty)
    await made(
      host
        .post(`${path}/roster`)
        .type('csv')
        .send(listOf(random, counts.entrants - players.length)),
    );
  const view: HostedCompetition = await made(started ? host.post(`${path}/start`) : host.get(path));
  const all = view.entrants.flatMap((entrant) => entrant.players);
  const [members, named] = [true, false].map((hosted) =>
    all.filter(({ externalId }) => Boolean(externalId) === hosted),
  );
  return { view, path, organiser, members, named };
}

export type OnCup<Ready> = (cup: Cup, run: number, world: World) => Ready | Promise<Ready>;

/** The runs share one competition, unless each needs a `fresh` one. */
export function onCup<Ready>(terms: Terms & { fresh?: boolean }, prepare: OnCup<Ready>): Prepare<Ready> {
  const shared = perWorld((world) => makeCup(world, terms));
  const prepared: Prepare<Ready> = async (world, run) =>
    prepare(await (terms.fresh ? makeCup(world, terms) : shared(world)), run, world);
  return terms.fresh ? Object.assign(prepared, { runs: 2 }) : prepared;
}
