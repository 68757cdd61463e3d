// The organiser's routes for a list of members and their links.
import type { Request } from 'express';
import type { Context } from '../core/context.ts';
import { publicOrigin } from '../core/http/origin.ts';
import { addressOf } from '../core/http/rate-limits.ts';
import { type Address, type Caller, type Heading, route } from '../core/http/route.ts';
import { Problem } from '../core/problems.ts';
import { LANGUAGES } from '../core/text/languages.ts';
import type { MatchContext } from '../matches/change.ts';
import { ENTER_LIST, LATE, MAKE_LINK, MAKE_LINKS, PREVIEW_LIST, SUBSTITUTE } from './acts.ts';
import { type Asker, changeCompetition } from './change.ts';
import { type Draft, findEntrant, findMember, memberOf, requireMember, requireOrganiser } from './competition.ts';
import { lateMessage } from './late.ts';
import { findMemberKey, hasOwnPlace, memberByKey, setMemberLeave } from './member-links.ts';
import { enterRoster, linkFor, substituteByName, unopenedLinks } from './members.ts';
import { countNames, previewList } from './roster/enter.ts';
import { competitionSchema, memberInviteSchema, memberKeySchema } from './schemas.ts';
import { loadCompetition } from './store.ts';
import { inviteOf, viewOf } from './view.ts';

type Call = { caller: Caller; params: Record<string, string>; request: Request };

const asOrganiser = ({ caller, params, request }: Call, { settings }: Context): Asker => ({
  id: params.id,
  origin: publicOrigin(request, settings),
  secret: caller.token,
  playerId: caller.playerId,
  admit: ({ competition }) => requireOrganiser(competition, caller.playerId),
});

function leaveRoute<At extends Address>(heading: Heading<At>, allowed: boolean) {
  return route({
    ...heading,
    access: 'device',
    rate: 'competitionChanges',
    answers: { 200: competitionSchema },
    problems: ['competition_not_found', 'player_not_found'],
    async handle({ caller: { playerId }, params }, context: MatchContext) {
      const { competition } = await changeCompetition(context, params.id, ({ competition }, transaction) => {
        requireMember(competition, playerId);
        return setMemberLeave(transaction, context, competition, memberOf(competition, playerId), allowed);
      });
      return { status: 200, body: await viewOf(context, competition) };
    },
  });
}

export const memberRoutes = [
  route({
    name: 'lookAtMemberLink',
    summary:
      "What a member's link offers. It changes nothing: `POST /api/sessions` takes the place, as the caller if they are signed in.",
    address: 'POST /api/member-links',
    access: 'anyone',
    body: memberKeySchema,
    answers: { 200: memberInviteSchema },
    problems: ['seat_key_not_found'],
    async handle({ body, caller }, { prisma }) {
      const key = await findMemberKey(prisma, body.seatKey);
      if (!key) throw new Problem('seat_key_not_found');
      const competition = await loadCompetition(prisma, key.scopeId);
      const listed = memberByKey(competition, key);
      const { playerId: id, name, unclaimed } = listed;
      const entered = caller ? await hasOwnPlace(prisma, competition, listed, caller.playerId) : false;
      return { status: 200, body: { ...inviteOf(competition, id), player: { id, name }, unclaimed, entered } };
    },
  }),

  leaveRoute(
    {
      name: 'allowMemberLink',
      summary: "Lets the organiser make a link that seats its holder in the caller's fixtures.",
      address: 'PUT /api/competitions/:id/seat-link',
    },
    true,
  ),
  leaveRoute(
    {
      name: 'withdrawMemberLink',
      summary: 'Withdraws that leave, and ends those links and the seats taken by them.',
      address: 'DELETE /api/competitions/:id/seat-link',
    },
    false,
  ),

  route({
    ...ENTER_LIST,
    name: 'enterRoster',
    address: 'POST /api/competitions/:id/roster',
    rate: 'lists',
    async handle(call, context: MatchContext) {
      const competition = await loadCompetition(context.prisma, call.params.id);
      requireOrganiser(competition, call.caller.playerId);
      // Each name becomes a player, of whom one address may make only so many.
      await context.rates.count('listedNames', addressOf(call.request), countNames(competition, call.body));
      const list = { ...call.query, text: call.body, key: call.headers['idempotency-key'] };
      return { status: 201, body: await enterRoster(context, asOrganiser(call, context), list) };
    },
  }),

  route({
    ...PREVIEW_LIST,
    name: 'previewRoster',
    address: 'POST /api/competitions/:id/roster/preview',
    rate: 'lists',
    async handle({ caller, params, query, body }, { prisma }) {
      const competition = await loadCompetition(prisma, params.id);
      requireOrganiser(competition, caller.playerId);
      return { status: 200, body: previewList(competition, { ...query, text: body }) };
    },
  }),

  route({
    ...MAKE_LINK,
    name: 'makeMemberLink',
    summary: `${MAKE_LINK.summary} Until it is opened, their partner may ask for it too.`,
    address: 'POST /api/competitions/:id/entrants/:playerId/link',
    rate: 'competitionChanges',
    async handle(call, context: MatchContext) {
      const { caller, params, body } = call;
      function admit({ competition }: Draft): void {
        const isPartner = findEntrant(competition, params.playerId)?.members.some(
          (each) => each.playerId === caller.playerId,
        );
        if (isPartner && findMember(competition, params.playerId)?.unclaimed && !body.replace) return;
        requireOrganiser(competition, caller.playerId);
      }
      return {
        status: 200,
        body: await linkFor(context, { ...asOrganiser(call, context), admit }, params.playerId, body.replace),
      };
    },
  }),

  route({
    ...MAKE_LINKS,
    name: 'makeMemberLinks',
    address: 'POST /api/competitions/:id/links',
    rate: 'lists',
    handle: async (call, context: MatchContext) => ({
      status: 200,
      body: await unopenedLinks(context, asOrganiser(call, context), call.request.acceptsLanguages(LANGUAGES) || 'en'),
    }),
  }),

  route({
    ...SUBSTITUTE,
    name: 'substitutePlayer',
    address: 'POST /api/competitions/:id/entrants/:playerId/substitute',
    rate: 'competitionChanges',
    async handle(call, context: MatchContext) {
      const named = { playerId: call.params.playerId, name: call.body.name, key: call.headers['idempotency-key'] };
      return { status: 201, body: await substituteByName(context, asOrganiser(call, context), named) };
    },
  }),

  route({
    ...LATE,
    name: 'makeLateMessage',
    address: 'POST /api/competitions/:id/late-message',
    rate: 'competitionChanges',
    async handle(call, context: MatchContext) {
      const language = call.request.acceptsLanguages(LANGUAGES) || 'en';
      return { status: 200, body: await lateMessage(context, asOrganiser(call, context), language) };
    },
  }),
];
