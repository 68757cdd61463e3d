import { type Address, route, type Schema } from '../core/http/route.ts';
import type { MatchContext } from '../matches/change.ts';
import {
  type Act,
  AWARD,
  CANCEL,
  EXTEND,
  MAKE_FOLLOW_LINK,
  PAIR,
  PLACE,
  REINSTATE,
  START,
  TAKE_BACK_AWARD,
} from './acts.ts';
import { readmit } from './admission.ts';
import { changeCompetition } from './change.ts';
import { fixtureOf, requireOrganiser } from './competition.ts';
import { award, changeKind, handOver, place } from './organise.ts';
import { makePairs } from './pairs.ts';
import { awardSchema, competitionChangeSchema, competitionSchema, pairSchema, placingSchema } from './schemas.ts';
import { viewOf } from './view.ts';
import { revokeFollowLink } from './watching.ts';

/** A route by which the organiser changes their competition, and gets its view back. */
function organiserRoute<At extends Address, Body extends Schema = undefined>({
  decide,
  problems = [],
  ...definition
}: { name: string; address: At } & Act<Body, { by: string }>) {
  return route({
    ...definition,
    rate: 'competitionChanges',
    answers: { 200: competitionSchema },
    problems: ['competition_not_found', 'organiser_only', ...problems],
    async handle({ caller: { playerId }, params, body }, context: MatchContext) {
      const { competition } = await changeCompetition(context, params.id, (draft, transaction) => {
        requireOrganiser(draft.competition, playerId);
        return decide(draft, { params, body, transaction, by: playerId });
      });
      return { status: 200, body: await viewOf(context, competition) };
    },
  });
}

export const organiserRoutes = [
  organiserRoute({
    name: 'changeCompetition',
    summary: 'Renames it, hands it over or, before the start, changes its kind.',
    address: 'PATCH /api/competitions/:id',
    body: competitionChangeSchema,
    problems: ['player_not_found', 'not_reachable', 'competition_started', 'competition_ended', 'limit_reached'],
    decide({ competition }, { body }) {
      competition.name = body.name ?? competition.name;
      if (body.kind) changeKind(competition, body.kind);
      if (body.organiser) handOver(competition, body.organiser);
    },
  }),

  organiserRoute({
    ...PLACE,
    name: 'placeEntrant',
    address: 'PATCH /api/competitions/:id/entrants/:playerId',
    body: placingSchema,
    decide: (draft, { params, body }) => place(draft, params.playerId, body),
  }),

  organiserRoute({
    ...PAIR,
    name: 'pairPlayers',
    address: 'POST /api/competitions/:id/pairs',
    body: pairSchema,
    decide: (draft, { body }) => makePairs(draft, body.players),
  }),

  organiserRoute({
    ...REINSTATE,
    name: 'reinstateEntrant',
    address: 'PUT /api/competitions/:id/entrants/:playerId/reinstatement',
    decide: (draft, { params, transaction }) => readmit(draft, transaction, params.playerId),
  }),

  organiserRoute({ ...START, name: 'startCompetition', address: 'POST /api/competitions/:id/start' }),
  organiserRoute({ ...EXTEND, name: 'extendRound', address: 'PATCH /api/competitions/:id/rounds/:round' }),

  organiserRoute({
    ...AWARD,
    name: 'awardFixture',
    address: 'PUT /api/competitions/:id/fixtures/:number/award',
    body: awardSchema,
    decide: (draft, { params, body, by }) => award(draft, fixtureOf(draft.competition, params.number), { ...body, by }),
  }),

  organiserRoute({
    ...TAKE_BACK_AWARD,
    name: 'takeBackAward',
    address: 'DELETE /api/competitions/:id/fixtures/:number/award',
  }),

  organiserRoute({ ...CANCEL, name: 'cancelCompetition', address: 'POST /api/competitions/:id/cancellation' }),
  organiserRoute({ ...MAKE_FOLLOW_LINK, name: 'makeFollowLink', address: 'PUT /api/competitions/:id/follow-link' }),

  route({
    name: 'revokeFollowLink',
    summary: "Withdraws the link, and with it every watch link of the competition's matches.",
    address: 'DELETE /api/competitions/:id/follow-link',
    rate: 'competitionChanges',
    answers: { 200: competitionSchema },
    problems: ['competition_not_found', 'organiser_only'],
    async handle({ caller, params }, context: MatchContext) {
      const competition = await revokeFollowLink(context, params.id, (draft) =>
        requireOrganiser(draft.competition, caller.playerId),
      );
      return { status: 200, body: await viewOf(context, competition) };
    },
  }),
];
