import { addressOf } from '../../core/http/rate-limits.ts';
import { route } from '../../core/http/route.ts';
import type { RankingContext } from '../../rankings/referees.ts';
import type { Painter } from './painter.ts';
import { subjectAt } from './subjects.ts';

export type PictureContext = RankingContext & { painter: Painter };

/** Lets other sites' pages, and mail, show a picture. */
export const SHOWN_ELSEWHERE = { 'Cross-Origin-Resource-Policy': 'cross-origin', 'Access-Control-Allow-Origin': '*' };

export const pictureRoutes = [
  route({
    name: 'getPicture',
    summary:
      "A board, 1200 by 630, as named by a `pictureUrl` or a page's `og:image`. A server that cannot draw redirects to a plain one.",
    address: 'GET /pictures/:file',
    access: 'probe',
    answers: { 200: 'image/jpeg', 302: null },
    problems: ['link_not_found', 'day_not_found', 'rate_limited', 'overloaded', 'unavailable'],
    async handle({ params: { file }, request, response }, context: PictureContext) {
      // Anyone can make up any number of these, and they must not crowd out the turns.
      if (file.startsWith('shot-')) await context.rates.count('shotPictures', addressOf(request));
      const picture = await context.painter.picture(addressOf(request), file, subjectAt(context, file));
      response.set(SHOWN_ELSEWHERE);
      if (!picture) {
        response.location('/preview.png');
        return { status: 302 };
      }
      response.set('Cache-Control', 'public, max-age=604800, immutable').type('jpeg').send(picture);
      return undefined;
    },
  }),
];
