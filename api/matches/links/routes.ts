import { z } from 'zod';
import { route } from '../../core/http/route.ts';
import { LANGUAGES } from '../../core/text/languages.ts';
import { currentMatchId } from '../schemas.ts';
import { seatSchema, stateSchema } from '../sim-schemas.ts';
import { findLeads } from './current.ts';
import { findLinked, pastOf } from './past.ts';
import { sentenceOf } from './words.ts';

const linkedTurnSchema = z
  .object({
    names: z.array(z.string().nullable()).describe('By seat; null for a free one.'),
    seat: seatSchema.describe('Whom the link is for.'),
    state: stateSchema.describe('The score and the board as of that turn.'),
    text: z
      .string()
      .describe("What had just happened, in the language of `Accept-Language`, or else in that player's."),
    hosted: z.boolean().describe('Whether that player plays from inside a host app.'),
    matchId: z.uuid().nullable().describe('Only for a caller who has a seat in the match.'),
    currentMatchId,
    challenge: z.boolean().describe('Whether its reader had yet to accept the match.'),
  })
  .meta({ id: 'LinkedTurn' });

export type LinkedTurn = z.infer<typeof linkedTurnSchema>;

export const linkRoutes = [
  route({
    name: 'getLinkedTurn',
    summary: 'What the turn link `/t/{token}` shows to anyone: the match as of that turn, and nothing later.',
    address: 'GET /api/turns/:token',
    access: 'anyone',
    byKey: 'filtered',
    answers: { 200: linkedTurnSchema },
    problems: ['link_not_found'],
    async handle({ params, caller, request }, context) {
      const isAnyLanguage = (request.get('Accept-Language') ?? '*') === '*';
      const language = (!isAnyLanguage && request.acceptsLanguages(LANGUAGES)) || undefined;
      const { moment, match } = await findLinked(context, params.token);
      const body = {
        names: match.seats.map(({ playerId, name }) => (playerId ? name : null)),
        seat: moment.seat,
        state: (await pastOf(context, match, moment.seq)).state,
        text: await sentenceOf(context, match, moment, language),
        challenge: moment.kind === 'challenge',
        ...(await findLeads(context.prisma, match, caller)),
        hosted: match.seats[moment.seat].externalId !== null,
      };
      return { status: 200, body };
    },
  }),
];
