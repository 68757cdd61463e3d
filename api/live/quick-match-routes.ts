import { z } from 'zod';
import { type Address, type Heading, route } from '../core/http/route.ts';
import type { MatchContext } from '../matches/change.ts';
import { viewOf } from '../matches/view.ts';
import { areOthersPlaying } from './activity.ts';
import { search, stopSearching } from './quick-match.ts';
import { searchSchema } from './schemas.ts';

function searchRoute<At extends Address>(definition: Heading<At>, step: typeof search) {
  return route({
    ...definition,
    answers: { 200: searchSchema },
    problems: step === search ? ['limit_reached'] : [],
    async handle({ caller: { playerId } }, context: MatchContext) {
      const match = await step(context, playerId);
      return { status: 200, body: { match: match && viewOf(context, match, playerId) } };
    },
  });
}

export const quickMatchRoutes = [
  searchRoute(
    {
      name: 'searchForMatch',
      summary:
        'Looks for a quick match: one live board of `classic`. Repeat it every second or two until it gives one.',
      address: 'PUT /api/quick-match',
    },
    search,
  ),

  searchRoute(
    {
      name: 'stopSearching',
      summary: 'Stops looking. If it is too late for that, it gives the match.',
      address: 'DELETE /api/quick-match',
    },
    stopSearching,
  ),

  route({
    name: 'getActivity',
    summary: 'Whether other people have lately played here, so that a quick match is worth offering.',
    address: 'GET /api/activity',
    access: 'anyone',
    answers: { 200: z.object({ othersPlaying: z.boolean() }) },
    handle: async ({ caller }, context) => ({
      status: 200,
      body: { othersPlaying: await areOthersPlaying(context, caller?.playerId ?? null) },
    }),
  }),
];
