import type { Response } from 'express';
import type { Context } from '../core/context.ts';
import { route } from '../core/http/route.ts';
import { Problem } from '../core/problems.ts';
import type { MatchContext } from '../matches/change.ts';
import { idempotencyHeaders } from '../matches/schemas.ts';
import { loadOwnMatch } from '../matches/store.ts';
import { competitionsHeld } from '../players/seats/scopes.ts';
import { ENTRY_PROBLEMS } from './acts.ts';
import { admitPerson, enterSelf } from './admission.ts';
import { changeCompetition } from './change.ts';
import { type Competition, findEntrant, memberOf, requireMember, requireOrganiser } from './competition.ts';
import { createCompetition, findByCode } from './create.ts';
import { sendCsv } from './csv.ts';
import { enter, withdraw } from './entries.ts';
import type { Tagged, ViewContext } from './kept-views.ts';
import { findFixtureOf, listCompetitions } from './listing.ts';
import { setMemberLeave } from './member-links.ts';
import {
  competitionInviteSchema,
  competitionListSchema,
  competitionSchema,
  entrySchema,
  followedSchema,
  matchFixtureSchema,
  newCompetitionSchema,
  pageQuerySchema,
  resultsQuerySchema,
  watchLinkSchema,
} from './schemas.ts';
import { loadCompetition } from './store.ts';
import { inviteOf, viewOf } from './view.ts';
import { findFollowed, watchFixture } from './watching.ts';

async function loadOwn({ prisma }: Context, id: string, playerId: string): Promise<Competition> {
  const competition = await loadCompetition(prisma, id);
  requireMember(competition, playerId);
  return competition;
}

/** With a tag, Express answers 304 until it changes. */
function sendTagged({ clock }: Context, response: Response, { json, tag }: Tagged): undefined {
  response.set({ 'Cache-Control': 'private, no-cache', ETag: tag, 'Server-Time': String(clock().getTime()) });
  response.type('json').send(json);
}

export const competitionRoutes = [
  route({
    name: 'createCompetition',
    summary: 'Makes a league, a knock-out, or groups and then a knock-out, with a code by which others enter it.',
    address: 'POST /api/competitions',
    rate: 'newCompetitions',
    body: newCompetitionSchema,
    headers: idempotencyHeaders,
    answers: { 201: competitionSchema },
    problems: ['invalid_setup', 'key_reused', 'limit_reached', 'player_not_found'],
    async handle({ caller: { playerId }, body, headers }, context: MatchContext) {
      const idempotency = { owner: playerId, key: headers['idempotency-key'], body };
      const competition = await createCompetition(context, idempotency, body, async (draft, transaction) => {
        const organiser = await admitPerson(transaction, playerId, draft.competition.id);
        draft.competition.organiser = organiser;
        if (body.plays) enter(draft, [organiser]);
      });
      return { status: 201, body: await viewOf(context, competition) };
    },
  }),

  route({
    name: 'listCompetitions',
    summary: 'Those that the caller organises or has entered, the newest first.',
    address: 'GET /api/competitions',
    byKey: 'filtered',
    query: pageQuerySchema,
    answers: { 200: competitionListSchema },
    handle: async ({ caller: { playerId, seats }, query }, { prisma }) => ({
      status: 200,
      body: await listCompetitions(prisma, {
        ...query,
        playerId,
        among: seats && competitionsHeld(seats),
      }),
    }),
  }),

  route({
    name: 'getCompetition',
    summary: 'A competition with its fixtures and standings, for an entrant or the organiser.',
    address: 'GET /api/competitions/:id',
    byKey: 'competition',
    answers: { 200: competitionSchema },
    problems: ['competition_not_found'],
    async handle({ caller, params, response }, context: ViewContext) {
      const { members, own } = await context.keptViews.read(params.id, response.locals.cameAt);
      if (!members.has(caller.playerId)) throw new Problem('competition_not_found');
      return sendTagged(context, response, own);
    },
  }),

  route({
    name: 'getCompetitionInvite',
    summary: 'What a code offers. It changes nothing.',
    address: 'GET /api/competition-invites/:code',
    access: 'anyone',
    answers: { 200: competitionInviteSchema },
    problems: ['invite_not_found'],
    async handle({ caller, params, request }, context) {
      const id = await findByCode(context, { request, playerId: caller?.playerId }, params.code);
      return { status: 200, body: inviteOf(await loadCompetition(context.prisma, id), caller?.playerId) };
    },
  }),

  route({
    name: 'enterCompetition',
    summary: 'Enters the caller, whose matches in it others may then watch. Repeats are harmless.',
    address: 'POST /api/competition-invites/:code/accept',
    rate: 'competitionChanges',
    answers: { 200: competitionSchema },
    body: entrySchema,
    problems: ['invite_not_found', ...ENTRY_PROBLEMS],
    async handle({ caller: { playerId, framed }, body, params, request }, context: MatchContext) {
      const id = await findByCode(context, { request, playerId }, params.code);
      const { competition } = await changeCompetition(context, id, async (draft, transaction) => {
        await enterSelf(draft, transaction, playerId, body.partner);
        if (!body.seatLink || framed) return;
        await setMemberLeave(transaction, context, draft.competition, memberOf(draft.competition, playerId), true);
      });
      return { status: 200, body: await viewOf(context, competition) };
    },
  }),

  route({
    name: 'withdrawEntrant',
    summary:
      'Withdraws the caller, or the organiser removes someone. After the start they, and any partner, lose what they have not played.',
    address: 'DELETE /api/competitions/:id/entrants/:playerId',
    rate: 'competitionChanges',
    answers: { 204: null },
    problems: ['competition_not_found', 'organiser_only', 'competition_ended'],
    async handle({ caller: { playerId }, params }, context: MatchContext) {
      await changeCompetition(context, params.id, (draft) => {
        const isOwn = [playerId, findEntrant(draft.competition, playerId)?.id].includes(params.playerId);
        (isOwn ? requireMember : requireOrganiser)(draft.competition, playerId);
        withdraw(draft, isOwn ? playerId : params.playerId, { forGood: !isOwn });
      });
      return { status: 204 };
    },
  }),

  route({
    name: 'getCompetitionResults',
    summary: 'The fixtures or the standings as CSV.',
    address: 'GET /api/competitions/:id/results',
    query: resultsQuerySchema,
    answers: { 200: 'text/csv' },
    problems: ['competition_not_found'],
    handle: async ({ caller, params, query, response }, context) =>
      sendCsv(response, await loadOwn(context, params.id, caller.playerId), query),
  }),

  route({
    name: 'watchFixture',
    summary: "The watch link of a fixture's match.",
    address: 'PUT /api/competitions/:id/fixtures/:number/watch-link',
    answers: { 200: watchLinkSchema },
    problems: ['competition_not_found', 'not_found', 'not_started'],
    async handle({ caller, params }, context: MatchContext) {
      const competition = await loadOwn(context, params.id, caller.playerId);
      return { status: 200, body: { watchToken: await watchFixture(context, competition, params.number) } };
    },
  }),

  route({
    name: 'getMatchFixture',
    summary: "The fixture that one of the caller's matches is, or was before it was played again.",
    address: 'GET /api/matches/:id/fixture',
    byKey: 'match',
    answers: { 200: matchFixtureSchema },
    async handle({ caller, params }, { prisma }) {
      const { id } = await loadOwnMatch(prisma, params.id, caller.playerId);
      return { status: 200, body: { fixture: await findFixtureOf(prisma, id, caller.playerId) } };
    },
  }),

  route({
    name: 'getFollowedCompetition',
    summary: 'A competition as anyone with its link sees it: with no ids of it or its matches, and no code.',
    address: 'GET /api/follow/:token',
    access: 'anyone',
    answers: { 200: followedSchema },
    problems: ['follow_link_not_found'],
    async handle({ params, response }, context: ViewContext) {
      const { keptViews } = context;
      const { followed } = await keptViews.read(await keptViews.idByLink(params.token), response.locals.cameAt);
      return sendTagged(context, response, followed);
    },
  }),

  route({
    name: 'getFollowedResults',
    summary: "A followed competition's fixtures or standings as CSV.",
    address: 'GET /api/follow/:token/results',
    access: 'anyone',
    query: resultsQuerySchema,
    answers: { 200: 'text/csv' },
    problems: ['follow_link_not_found'],
    handle: async ({ params, query, response }, { prisma }) =>
      sendCsv(response, await findFollowed(prisma, params.token), query),
  }),

  route({
    name: 'watchFollowedFixture',
    summary: "The watch link of a followed fixture's match.",
    address: 'PUT /api/follow/:token/fixtures/:number/watch-link',
    access: 'anyone',
    answers: { 200: watchLinkSchema },
    problems: ['follow_link_not_found', 'not_found', 'not_started'],
    async handle({ params }, context: MatchContext) {
      const competition = await findFollowed(context.prisma, params.token);
      const watchToken = await watchFixture(context, competition, params.number, params.token);
      return { status: 200, body: { watchToken } };
    },
  }),
];
