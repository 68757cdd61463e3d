// The host app's routes for members who are known only by name, and their links.
import type { Request } from 'express';
import { ENTER_LIST, LATE, MAKE_LINK, MAKE_LINKS, PREVIEW_LIST, SUBSTITUTE } from '../competitions/acts.ts';
import type { Asker } from '../competitions/change.ts';
import { lateMessage } from '../competitions/late.ts';
import { enterRoster, linkFor, substituteByName, unopenedLinks } from '../competitions/members.ts';
import { previewList } from '../competitions/roster/enter.ts';
import { loadCompetition } from '../competitions/store.ts';
import type { Context } from '../core/context.ts';
import { publicOrigin } from '../core/http/origin.ts';
import { route } from '../core/http/route.ts';
import { LANGUAGES } from '../core/text/languages.ts';
import type { MatchContext } from '../matches/change.ts';
import { parseExternalId } from './hosted.ts';

type Call = { params: Record<string, string>; request: Request };

const asHost = ({ params, request }: Call, { settings }: Context): Asker => ({
  id: params.id,
  origin: publicOrigin(request, settings),
  secret: settings.SERVICE_KEY as string,
});

/** Someone who came by a link has no `externalId`, and is named by their id. */
async function playerIn({ params }: Call, { prisma }: Context): Promise<string> {
  const externalId = parseExternalId(params.externalId);
  return (await prisma.player.findUnique({ where: { externalId }, select: { id: true } }))?.id ?? externalId;
}

export const hostedMemberRoutes = [
  route({
    ...ENTER_LIST,
    name: 'enterHostedRoster',
    address: 'POST /api/service/competitions/:id/roster',
    access: 'service',
    async handle(call, context: MatchContext) {
      const list = { ...call.query, text: call.body, key: call.headers['idempotency-key'] };
      return { status: 201, body: await enterRoster(context, asHost(call, context), list) };
    },
  }),

  route({
    ...PREVIEW_LIST,
    name: 'previewHostedRoster',
    address: 'POST /api/service/competitions/:id/roster/preview',
    access: 'service',
    handle: async ({ params, query, body }, { prisma }) => ({
      status: 200,
      body: previewList(await loadCompetition(prisma, params.id), { ...query, text: body }),
    }),
  }),

  route({
    ...MAKE_LINK,
    name: 'makeHostedMemberLink',
    address: 'POST /api/service/competitions/:id/entrants/:externalId/link',
    access: 'service',
    handle: async (call, context: MatchContext) => ({
      status: 200,
      body: await linkFor(context, asHost(call, context), await playerIn(call, context), call.body.replace),
    }),
  }),

  route({
    ...MAKE_LINKS,
    name: 'makeHostedMemberLinks',
    address: 'POST /api/service/competitions/:id/links',
    access: 'service',
    handle: async (call, context: MatchContext) => ({
      status: 200,
      body: await unopenedLinks(context, asHost(call, context)),
    }),
  }),

  route({
    ...SUBSTITUTE,
    name: 'substituteHostedByName',
    address: 'POST /api/service/competitions/:id/entrants/:externalId/substitute',
    access: 'service',
    async handle(call, context: MatchContext) {
      const named = {
        playerId: await playerIn(call, context),
        name: call.body.name,
        key: call.headers['idempotency-key'],
      };
      return { status: 201, body: await substituteByName(context, asHost(call, context), named) };
    },
  }),

  route({
    ...LATE,
    name: 'makeHostedLateMessage',
    address: 'POST /api/service/competitions/:id/late-message',
    access: 'service',
    handle: async (call, context: MatchContext) => ({
      status: 200,
      body: await lateMessage(context, asHost(call, context), call.request.acceptsLanguages(LANGUAGES) || 'en'),
    }),
  }),
];
