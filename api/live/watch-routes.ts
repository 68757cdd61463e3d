import { route } from '../core/http/route.ts';
import { randomToken } from '../core/secrets.ts';
import { recordQuerySchema, watchViewSchema } from '../matches/schemas.ts';
import { seatRoute } from '../matches/seat-route.ts';
import { recordSchema } from '../matches/sim-schemas.ts';
import { findWatched, readRecord } from '../matches/store.ts';
import { watchViewOf } from '../matches/view.ts';
import { removeWatchers } from './presence.ts';

export const watchRoutes = [
  seatRoute({
    name: 'makeWatchLink',
    summary: 'Gives the match a `watchToken`, unless it has one.',
    address: 'PUT /api/matches/:id/watch-link',
    decide({ match }) {
      match.watchToken ??= randomToken();
    },
  }),

  seatRoute({
    name: 'revokeWatchLink',
    summary: 'Withdraws the watch link, and closes the sockets of those who are watching. Any player of the match may.',
    address: 'DELETE /api/matches/:id/watch-link',
    decide({ match, writes }) {
      if (match.watchToken) writes.push((transaction) => removeWatchers(transaction, match.id));
      match.watchToken = null;
    },
  }),

  route({
    name: 'getWatchedMatch',
    summary: 'A match as a watcher sees it: with no id, invite code or question.',
    address: 'GET /api/watch/:token',
    access: 'anyone',
    answers: { 200: watchViewSchema },
    problems: ['watch_link_not_found'],
    handle: async ({ params }, context) => ({
      status: 200,
      body: watchViewOf(context, await findWatched(context.prisma, params.token)),
    }),
  }),

  route({
    name: 'getWatchedRecord',
    summary: "A watched match's record.",
    address: 'GET /api/watch/:token/record',
    access: 'anyone',
    query: recordQuerySchema,
    answers: { 200: recordSchema },
    problems: ['watch_link_not_found'],
    handle: async ({ params, query }, { prisma }) => ({
      status: 200,
      body: await readRecord(prisma, await findWatched(prisma, params.token), query.after),
    }),
  }),
];
