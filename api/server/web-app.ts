import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import express, { type Request, type Router } from 'express';
import expressStaticGzip from 'express-static-gzip';
import { isForCompetition } from '../../common/codes.ts';
import { coinsOf, teamOf } from '../../shared-sim/internal.ts';
import { findByCode } from '../competitions/create.ts';
import type { Context } from '../core/context.ts';
import { html } from '../core/http/html.ts';
import { publicOrigin } from '../core/http/origin.ts';
import { packageFile } from '../core/package.ts';
import { nearestLanguage } from '../core/text/languages.ts';
import { messages, named } from '../core/text/messages.ts';
import { findInvite } from '../matches/invites.ts';
import { isInviting, type StoredMatch, type StoredSeat } from '../matches/stored-match.ts';
import { renewCookies } from '../players/auth/cookies.ts';

const FOLDER = packageFile('dist/web');

type Preview = { title: string; description: string };

const previewText = messages('preview', {
  tagline: 'Take your shot now. They take theirs when it suits them.',
  invite: '{name} invites you to carrom',
  competition: 'Enter {name}, a carrom competition',
  headStart:
    '{who, select, you {You get} named {{name} gets} side {{name}’s side gets} other {The side against {name} gets}} a head start: {coins, plural, one {# coin} other {# coins}} to pocket, not {others}.',
});

const PLAIN: Preview = { title: 'Carrom Anytime', description: previewText('en')('tagline') };

function describeInvite({ state: { setup } }: StoredMatch, host: StoredSeat, language: string): Preview {
  const say = previewText(language);
  const name = named(host.name, language);
  const coins = coinsOf(setup);
  const [hosts, guests] = [coins[teamOf(host.seat)], coins[teamOf(host.seat + 1)]];
  const who = (setup.seats === 2 ? ['you', 'named'] : ['rivals', 'side'])[guests < hosts ? 0 : 1];
  const headStart = { who, name, coins: Math.min(hosts, guests), others: Math.max(hosts, guests) };
  return {
    title: say('invite', { name }),
    description: hosts === guests ? say('tagline') : say('headStart', headStart),
  };
}

async function describeCompetition(request: Request, context: Context, code: string): Promise<Preview> {
  const id = await findByCode(context, { request }, code);
  const found = await context.prisma.competition.findUniqueOrThrow({ where: { id }, include: { organiser: true } });
  if (found.status !== 'open') return PLAIN;
  const language = nearestLanguage(found.organiser?.locale);
  const say = previewText(language);
  return { title: say('competition', { name: named(found.name, language) }), description: say('tagline') };
}

/** What a chat app shows for a pasted link. Fetching it changes nothing. */
async function previewOf(request: Request, context: Context): Promise<Preview> {
  const code = /^\/join\/([^/]+)$/.exec(request.path)?.[1];
  // The page must still load when the database is away or the address has guessed too often.
  if (code && isForCompetition(code)) return describeCompetition(request, context, code).catch(() => PLAIN);
  const match = code ? await findInvite(context, { request }, code).catch(() => null) : null;
  const host = match && isInviting(match) ? match.seats.find((seat) => seat.host) : undefined;
  if (!match || !host?.playerId) return PLAIN;
  // A chat app asks in no language of its readers', so the preview is in the host's.
  const player = await context.prisma.player
    .findUnique({ where: { id: host.playerId }, select: { locale: true } })
    .catch(() => null);
  return describeInvite(match, host, nearestLanguage(player?.locale));
}

function previewTags({ title, description }: Preview, origin: string): string {
  return Object.entries({
    'og:title': title,
    'og:description': description,
    'og:image': `${origin}/preview.png`,
    'og:type': 'website',
    'twitter:card': 'summary_large_image',
  })
    .map(([property, content]) => html`<meta property="${property}" content="${content}">`.text)
    .join('');
}

/** The built app's files, and its one page at every address that is neither a file nor the API's. */
export function serveWebApp(context: Context): Router {
  const page = readFileSync(join(FOLDER, 'index.html'), 'utf8');
  const router = express.Router();
  // The page comes first, since the file server refuses a broken % escape before the app can explain it.
  // A dot marks a file, but for one at the end: the full stop of the sentence that the link was in.
  router.get(/^(?!\/api(?:\/|$))[^.]*\.*$/, async (request, response) => {
    const tags = previewTags(await previewOf(request, context), publicOrigin(request, context.settings));
    renewCookies(request, response.set('Cache-Control', 'no-cache'), context);
    response.send(page.replace('<!--preview-->', () => tags));
  });
  router.use(
    expressStaticGzip(FOLDER, {
      enableBrotli: true,
      orderPreference: ['br'],
      index: false,
      serveStatic: {
        setHeaders(response, path): void {
          const namedByHash = path.startsWith(join(FOLDER, 'assets') + sep);
          response.setHeader('Cache-Control', namedByHash ? 'public, max-age=31536000, immutable' : 'no-cache');
        },
      },
    }),
  );
  return router;
}
