import { DAY } from '../../../../api/core/clock.ts';
import { via } from '../../../../harness/players.ts';
import { made } from '../../../../harness/things.ts';
import { listOf, words } from '../inputs.ts';
import type { Person } from '../seed.ts';
import type { Prepare } from '../trial.ts';
import { perWorld, type World } from '../world.ts';
import { type Cup, hostedPlayer, type Member, makeCup, type OnCup, onCup, someUsers } from './cups.ts';
import { newcomer } from './players.ts';
import type { Cases, Request } from './request.ts';

type Terms = Parameters<typeof onCup>[0];
/** `idOf` names a member as the caller must. `at` is what follows the competition's id in the path. */
type Act = (
  cup: Cup,
  given: { run: number; world: World; idOf(member: Member): unknown },
) => Request | Promise<Request>;

const STARTED = { started: true };
const nothing = (): Request => ({});

function by(hosted: boolean, terms: Terms, act: Act): Prepare<Request> {
  return onCup(terms, async (cup, run, world) => {
    const { at = [], ...request } = await act(cup, { run, world, idOf: (one) => (hosted ? one.externalId : one.id) });
    return { ...(!hosted && { as: cup.organiser }), at: [cup.view.id, ...at], ...request };
  });
}

/** The organiser's route and the host app's, whose name has "Hosted" after its first word unless it is given. */
function both(name: string, terms: Terms, act: Act, hostedName = name.replace(/(?=[A-Z])/, 'Hosted')): Cases {
  return { [name]: by(false, terms, act), [hostedName]: by(true, terms, act) };
}

const followed = perWorld(async (world) => {
  const cup = await makeCup(world, STARTED);
  return { ...cup, view: await made(world.host.put(`${cup.path}/follow-link`)) };
});
/** For what changes nothing that another case needs. */
const onFollowed =
  (prepare: OnCup<Request>): Prepare<Request> =>
  async (world, run) =>
    prepare(await followed(world), run, world);
/** It is renamed first, so that no view of it is at hand. */
const afterChange = (prepare: (cup: Cup) => Request): Prepare<Request> =>
  onFollowed((cup, _, { host, random }) =>
    made(host.patch(cup.path, { name: words(random, 3) })).then(() => prepare(cup)),
  );
const read = afterChange(({ view, organiser }) => ({ at: [view.id], as: organiser }));
const readHosted = afterChange(({ view }) => ({ at: [view.id] }));
const follow = afterChange(({ view }) => ({ at: [view.followToken], as: null }));

const inPlay = ({ view }: Cup) => view.fixtures.filter(({ status }) => status === 'playing');
const personOf = ({ crowd }: World, { id }: Member): Person => crowd.find((each) => each.id === id) as Person;

/** A fixture in play, and one of the host's players in it. */
function fixtureFor(cup: Cup, run: number): { number: number; matchId: unknown; member: Member } {
  return inPlay(cup).flatMap(({ number, matchId, players }) => {
    const member = cup.members.find(({ id }) => players.includes(id));
    return member ? { number, matchId, member } : [];
  })[run];
}

const award: Act = (cup, { run, world, idOf }) => {
  const { number, member } = fixtureFor(cup, run);
  return { at: [number], body: { winner: idOf(member), reason: words(world.random, 5) } };
};
const list: Act = (_, { world }) => ({ body: listOf(world.random, world.counts.entrants) });
const newName: Act = ({ members }, { run, world, idOf }) => ({
  at: [idOf(members[run])],
  body: { name: words(world.random, 2) },
});
const followLink =
  (method: 'put' | 'delete'): Act =>
  ({ path }, { world }) =>
    made(world.host[method](`${path}/follow-link`)).then(nothing);
const memberLeave =
  (method: 'put' | 'delete'): Act =>
  async ({ view, members }, { run, world }) => {
    const as = via(personOf(world, members[run]), world.server.url);
    await made(as[method](`/api/competitions/${view.id}/seat-link`));
    return { as };
  };

export const COMPETITION_CASES: Cases = {
  createCompetition: () => ({ body: { name: 'Cup', kind: 'groups' } }),
  createHostedCompetition: (world) => ({
    body: { name: 'Cup', kind: 'groups', players: someUsers(world, world.counts.entrants) },
  }),
  listCompetitions: onFollowed(({ organiser }) => ({ as: organiser })),
  getCompetition: read,
  getCompetitionResults: read,
  getHostedCompetition: readHosted,
  getHostedCompetitionResults: readHosted,
  getFollowedCompetition: follow,
  getFollowedResults: follow,
  getCompetitionInvite: onFollowed(({ view }) => ({ at: [view.inviteToken] })),
  watchFixture: onFollowed((cup, run) => ({ at: [cup.view.id, inPlay(cup)[run].number], as: cup.organiser })),
  watchFollowedFixture: onFollowed((cup, run) => ({ at: [cup.view.followToken, inPlay(cup).at(-1 - run)?.number] })),
  getMatchFixture: onFollowed((cup, run, world) => {
    const { matchId, member } = fixtureFor(cup, run);
    return { at: [matchId], as: personOf(world, member) };
  }),
  lookAtMemberLink: onFollowed(async ({ view, organiser, named }, run) => {
    const { url } = await made(organiser.post(`/api/competitions/${view.id}/entrants/${named[run].id}/link`));
    return { as: null, body: { seatKey: new URL(url).hash.slice(1) } };
  }),

  enterCompetition: onCup({}, async ({ view }, _, world) => ({ at: [view.inviteToken], as: await newcomer(world) })),
  enterHostedPlayer: by(true, {}, async (_, { world }) => ({ at: [(await hostedPlayer(world)).externalId] })),
  ...both('enterRoster', { empty: true, fresh: true }, list),
  ...both('previewRoster', { empty: true }, list),
  ...both('placeEntrant', {}, ({ members }, { run, idOf }) => ({ at: [idOf(members[run + 1])], body: { seed: 1 } })),
  ...both('pairPlayers', { doubles: true, fresh: true }, nothing),
  ...both('startCompetition', { fresh: true }, nothing),
  ...both('cancelCompetition', { ...STARTED, fresh: true }, nothing),
  ...both('changeCompetition', STARTED, (_, { world }) => ({ body: { name: words(world.random, 3) } })),
  ...both('withdrawEntrant', STARTED, ({ members }, { run, idOf }) => ({ at: [idOf(members[run])] })),
  ...both('reinstateEntrant', STARTED, async ({ path, members }, { run, world, idOf }) => {
    await made(world.host.delete(`${path}/entrants/${members[run].externalId}`));
    return { at: [idOf(members[run])] };
  }),
  ...both('extendRound', STARTED, ({ view }, { run }) => ({
    at: [1],
    body: { finishBy: new Date(Date.parse(view.rounds[0].finishBy) + (run + 1) * DAY) },
  })),
  ...both('awardFixture', STARTED, award),
  ...both(
    'takeBackAward',
    STARTED,
    async (cup, given) => {
      const { at = [], body } = await award(cup, { ...given, idOf: ({ externalId }) => externalId });
      await made(given.world.host.put(`${cup.path}/fixtures/${at[0]}/award`, body as object));
      return { at };
    },
    'takeBackHostedAward',
  ),
  ...both('substitutePlayer', STARTED, newName, 'substituteHostedByName'),
  substituteHostedPlayer: by(true, STARTED, async ({ members }, { run, world }) => ({
    at: [members[run].externalId],
    body: { player: (await hostedPlayer(world)).externalId },
  })),
  ...both('makeFollowLink', STARTED, followLink('delete')),
  ...both('revokeFollowLink', STARTED, followLink('put')),
  ...both('makeLateMessage', STARTED, nothing),
  ...both('makeMemberLink', {}, ({ named }, { run }) => ({ at: [named[run].id], body: { replace: true } })),
  ...both('makeMemberLinks', {}, nothing),
  allowMemberLink: by(false, {}, memberLeave('delete')),
  withdrawMemberLink: by(false, {}, memberLeave('put')),
};
