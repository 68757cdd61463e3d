import {
  type Act,
  AWARD,
  CANCEL,
  ENTRY_PROBLEMS,
  EXTEND,
  MAKE_FOLLOW_LINK,
  PAIR,
  PLACE,
  REINSTATE,
  START,
  TAKE_BACK_AWARD,
} from '../competitions/acts.ts';
import { admitEntrant, admitMember, admitPeople, admitPerson, readmit } from '../competitions/admission.ts';
import { changeCompetition } from '../competitions/change.ts';
import {
  type Competition,
  type Draft,
  findEntrant,
  findMember,
  fixtureOf,
  memberOf,
  membersOf,
} from '../competitions/competition.ts';
import { createCompetition } from '../competitions/create.ts';
import { sendCsv } from '../competitions/csv.ts';
import { withdraw } from '../competitions/entries.ts';
import { listCompetitions } from '../competitions/listing.ts';
import { award, changeKind, place } from '../competitions/organise.ts';
import { makePairs } from '../competitions/pairs.ts';
import { competitionListSchema, pageQuerySchema, placingSchema, resultsQuerySchema } from '../competitions/schemas.ts';
import { loadCompetition } from '../competitions/store.ts';
import { substitute } from '../competitions/substitutes.ts';
import { viewOf } from '../competitions/view.ts';
import { revokeFollowLink } from '../competitions/watching.ts';
import type { Context } from '../core/context.ts';
import type { Queries } from '../core/db/queries.ts';
import { type Address, route, type Schema } from '../core/http/route.ts';
import type { MatchContext } from '../matches/change.ts';
import { idempotencyHeaders } from '../matches/schemas.ts';
import {
  type HostedCompetition,
  hostedAwardSchema,
  hostedChangeSchema,
  hostedCompetitionSchema,
  hostedEntrySchema,
  hostedPairSchema,
  hostedSubstituteSchema,
  newHostedCompetitionSchema,
} from './competition-schemas.ts';
import { findUnsuspended, parseExternalId } from './hosted.ts';

/** Enough for a full knock-out of pairs with the longest ids. */
const BODY_BYTES = 262_144;

async function hostedViewOf(context: Context, competition: Competition): Promise<HostedCompetition> {
  const view = await viewOf(context, competition);
  const entrants = view.entrants.map((entrant, seed) => {
    const { members } = competition.entrants[seed];
    const players = entrant.players.map((player, place) => ({ ...player, externalId: members[place].externalId }));
    return { ...entrant, players, externalId: members[0].externalId };
  });
  return { ...view, entrants };
}

/** Someone who entered by the code has no `externalId`, and is named by their id. */
const idOf = ({ competition }: Draft, user: string): string =>
  [...membersOf(competition), ...competition.turnedAway].find(({ externalId }) => externalId === user)?.playerId ??
  user;

async function findPlayers(transaction: Queries, users: string[]): Promise<string[]> {
  const found = await transaction.$queryRaw<{ id: string; user: string }[]>`
    SELECT id, external_id AS user FROM players WHERE external_id = ANY (${users.map(parseExternalId)}::text[]) AND NOT suspended`;
  const known = new Map(found.map(({ id, user }) => [user, id]));
  const ids: string[] = [];
  // Looking again for one who is missing says why.
  for (const user of users) ids.push(known.get(user) ?? (await findUnsuspended(transaction, user)).id);
  return ids;
}

function hostRoute<At extends Address, Body extends Schema = undefined>({
  decide,
  problems = [],
  ...definition
}: { name: string; address: At } & Act<Body, { transaction: Queries }>) {
  return route({
    ...definition,
    access: 'service',
    answers: { 200: hostedCompetitionSchema },
    problems: ['competition_not_found', ...problems],
    async handle({ params, body }, context: MatchContext) {
      const { competition } = await changeCompetition(context, params.id, (draft, transaction) =>
        decide(draft, { params, body, transaction }),
      );
      return { status: 200, body: await hostedViewOf(context, competition) };
    },
  });
}

export const hostedCompetitionRoutes = [
  route({
    name: 'createHostedCompetition',
    summary: 'Makes a competition, with any entrants that are known already.',
    address: 'POST /api/service/competitions',
    access: 'service',
    body: newHostedCompetitionSchema,
    bodyBytes: BODY_BYTES,
    headers: idempotencyHeaders,
    answers: { 201: hostedCompetitionSchema },
    problems: ['player_not_found', 'suspended', 'not_reachable', 'invalid_setup', 'key_reused', 'limit_reached'],
    async handle({ body, headers }, context: MatchContext) {
      const idempotency = { owner: 'service', key: headers['idempotency-key'], body };
      const competition = await createCompetition(context, idempotency, body, async (draft, transaction) => {
        const ids = await findPlayers(transaction, body.players.flat());
        const admitted = await admitPeople(transaction, ids, draft.competition.id);
        for (const users of body.players)
          await admitEntrant(draft, transaction, ids.splice(0, [users].flat().length), { admitted });
        if (!body.organiser) return;
        const { id } = await findUnsuspended(transaction, body.organiser);
        draft.competition.organiser = await admitPerson(transaction, id, draft.competition.id);
      });
      return { status: 201, body: await hostedViewOf(context, competition) };
    },
  }),

  route({
    name: 'listHostedCompetitions',
    summary: 'Every competition, the newest first.',
    address: 'GET /api/service/competitions',
    access: 'service',
    query: pageQuerySchema,
    answers: { 200: competitionListSchema },
    handle: async ({ query }, { prisma }) => ({ status: 200, body: await listCompetitions(prisma, query) }),
  }),

  route({
    name: 'getHostedCompetition',
    summary: 'Any competition as it stands.',
    address: 'GET /api/service/competitions/:id',
    access: 'service',
    answers: { 200: hostedCompetitionSchema },
    problems: ['competition_not_found'],
    handle: async ({ params }, context) => ({
      status: 200,
      body: await hostedViewOf(context, await loadCompetition(context.prisma, params.id)),
    }),
  }),

  route({
    name: 'getHostedCompetitionResults',
    summary: "Any competition's fixtures or standings as CSV.",
    address: 'GET /api/service/competitions/:id/results',
    access: 'service',
    query: resultsQuerySchema,
    answers: { 200: 'text/csv' },
    problems: ['competition_not_found'],
    handle: async ({ params, query, response }, { prisma }) =>
      sendCsv(response, await loadCompetition(prisma, params.id), query),
  }),

  hostRoute({
    name: 'enterHostedPlayer',
    summary: 'Enters a player, with any partner, as if they had used the code. Repeats are harmless.',
    address: 'PUT /api/service/competitions/:id/entrants/:externalId',
    problems: ['suspended', ...ENTRY_PROBLEMS],
    body: hostedEntrySchema,
    async decide(draft, { params, body: { partner, late }, transaction }) {
      const ids = await findPlayers(transaction, partner ? [params.externalId, partner] : [params.externalId]);
      await admitEntrant(draft, transaction, ids, { late });
    },
  }),

  hostRoute({
    name: 'changeHostedCompetition',
    summary: 'Renames it or, before the start, changes its kind.',
    address: 'PATCH /api/service/competitions/:id',
    body: hostedChangeSchema,
    problems: ['competition_started', 'competition_ended', 'limit_reached'],
    decide({ competition }, { body }) {
      competition.name = body.name ?? competition.name;
      if (body.kind) changeKind(competition, body.kind);
    },
  }),

  hostRoute({
    ...PAIR,
    name: 'pairHostedPlayers',
    address: 'POST /api/service/competitions/:id/pairs',
    body: hostedPairSchema,
    decide: (draft, { body }) =>
      makePairs(
        draft,
        body.players?.map((user) => idOf(draft, user)),
      ),
  }),

  hostRoute({
    ...REINSTATE,
    name: 'reinstateHostedEntrant',
    address: 'PUT /api/service/competitions/:id/entrants/:externalId/reinstatement',
    decide: (draft, { params, transaction }) => readmit(draft, transaction, idOf(draft, params.externalId)),
  }),

  hostRoute({
    name: 'substituteHostedPlayer',
    summary:
      "Gives a player's place as it stands to another of the host's. An entrant who had withdrawn is back in. Repeats are harmless.",
    address: 'PUT /api/service/competitions/:id/entrants/:externalId/substitute',
    body: hostedSubstituteSchema,
    problems: ['suspended', 'already_entered', 'too_late', ...ENTRY_PROBLEMS],
    async decide(draft, { params, body, transaction }) {
      const { competition } = draft;
      const [id, leaver] = [(await findUnsuspended(transaction, body.player)).id, idOf(draft, params.externalId)];
      if (findMember(competition, id) && !findEntrant(competition, leaver)) return;
      substitute(draft, memberOf(competition, leaver), await admitMember(transaction, competition, id));
    },
  }),

  hostRoute({
    ...PLACE,
    name: 'placeHostedEntrant',
    address: 'PATCH /api/service/competitions/:id/entrants/:externalId',
    body: placingSchema,
    decide: (draft, { params, body }) => place(draft, idOf(draft, params.externalId), body),
  }),

  hostRoute({
    name: 'withdrawHostedEntrant',
    summary: 'Withdraws a player. After the start they lose what they have not played. Repeats are harmless.',
    address: 'DELETE /api/service/competitions/:id/entrants/:externalId',
    problems: ['competition_ended'],
    decide: (draft, { params }) =>
      withdraw(draft, idOf(draft, params.externalId), { forGood: draft.competition.status !== 'open' }),
  }),

  hostRoute({ ...START, name: 'startHostedCompetition', address: 'POST /api/service/competitions/:id/start' }),
  hostRoute({ ...EXTEND, name: 'extendHostedRound', address: 'PATCH /api/service/competitions/:id/rounds/:round' }),

  hostRoute({
    ...AWARD,
    name: 'awardHostedFixture',
    address: 'PUT /api/service/competitions/:id/fixtures/:number/award',
    body: hostedAwardSchema,
    decide: (draft, { params, body: { winner, reason } }) =>
      award(draft, fixtureOf(draft.competition, params.number), { winner: idOf(draft, winner), reason, by: null }),
  }),

  hostRoute({
    ...TAKE_BACK_AWARD,
    name: 'takeBackHostedAward',
    address: 'DELETE /api/service/competitions/:id/fixtures/:number/award',
  }),

  hostRoute({ ...CANCEL, name: 'cancelHostedCompetition', address: 'POST /api/service/competitions/:id/cancellation' }),
  hostRoute({
    ...MAKE_FOLLOW_LINK,
    name: 'makeHostedFollowLink',
    address: 'PUT /api/service/competitions/:id/follow-link',
  }),

  route({
    name: 'revokeHostedFollowLink',
    summary: "Withdraws the link, and with it every watch link of the competition's matches.",
    address: 'DELETE /api/service/competitions/:id/follow-link',
    access: 'service',
    answers: { 200: hostedCompetitionSchema },
    problems: ['competition_not_found'],
    handle: async ({ params }, context: MatchContext) => ({
      status: 200,
      body: await hostedViewOf(context, await revokeFollowLink(context, params.id)),
    }),
  }),
];
