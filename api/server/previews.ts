// What a chat app shows for a pasted link. Fetching one changes nothing. A chat app asks in no language of its readers',
// so a preview is in that of the player whom the link is for, or else of the one who made the thing.

import type { Request } from 'express';
import { isForCompetition } from '../../common/codes.ts';
import { localeOf } from '../../common/format-message.ts';
import { readShotCode } from '../../common/shot-code.ts';
import { coinsOf, teamOf } from '../../shared-sim/internal.ts';
import { findByCode } from '../competitions/create.ts';
import type { Context } from '../core/context.ts';
import { html } from '../core/http/html.ts';
import { publicOrigin } from '../core/http/origin.ts';
import { inTurnOfAddress } from '../core/http/rate-limits.ts';
import { LANGUAGES, nearestLanguage } from '../core/text/languages.ts';
import { messages, named } from '../core/text/messages.ts';
import { findInvite } from '../matches/invites.ts';
import { findLinked } from '../matches/links/past.ts';
import { momentOf, picturePath } from '../matches/links/token.ts';
import { nameIn, sentenceOf, teamNames } from '../matches/links/words.ts';
import type { MatchOptions } from '../matches/schemas.ts';
import { findWatched } from '../matches/store.ts';
import { isInviting, type StoredMatch } from '../matches/stored-match.ts';
import { boardOf } from '../rankings/daily/boards.ts';
import { dateOf, readDay } from '../rankings/daily/days.ts';
import type { RankingContext } from '../rankings/referees.ts';
import { PICTURE } from './pictures/picture.ts';

/** `picture` is a path. */
type Preview = { title: string; description: string; picture: string };

type Describe = (context: RankingContext, part: string, request: Request) => Promise<Preview>;

const previewText = messages('preview', {
  tagline: 'Take your shot now. They take theirs when it suits them.',
  invite: '{name} invites you to carrom',
  competition: 'Enter {name}, a carrom competition',
  follow: 'Follow {name}, a carrom competition',
  results: 'See its fixtures and results.',
  headStart:
    '{who, select, you {You get} named {{name} gets} side {{name}’s side gets} other {The side against {name} gets}} a head start: {coins, plural, one {# coin} other {# coins}} to pocket, not {others}.',
  match: 'Carrom: {first} against {second}',
  solo: 'Carrom: {name}',
  watch: 'Watch the match, shot by shot.',
  daily: 'The daily carrom board for {date}',
  shot: 'Can you make this carrom shot?',
  tryShot: 'Watch it, then try it from the same position.',
  par: 'Can you clear it in {par} shots?',
});

const PLAIN: Preview = { title: 'Carrom Anytime', description: previewText('en')('tagline'), picture: '/preview.png' };

function whoPlays(language: string, match: StoredMatch): string {
  const [first, second] = [0, 1].map((team) => teamNames(language, match, team));
  const say = previewText(language);
  return first && second ? say('match', { first, second }) : say('solo', { name: first || second });
}

const describeTurn: Describe = async (context, token) => {
  const { moment, match } = await findLinked(context, token);
  return {
    title: await sentenceOf(context, match, moment),
    description: whoPlays(nearestLanguage(match.seats[moment.seat].locale), match),
    picture: picturePath(context, moment),
  };
};

const describeInvite: Describe = async (context, code, request) => {
  const match = await findInvite(context, { request }, code);
  const [host, guest] = [match.seats.find((seat) => seat.host), match.seats.find((seat) => !seat.playerId)];
  if (!isInviting(match) || !host?.playerId || !guest) return PLAIN;
  const language = nearestLanguage(host.locale);
  const say = previewText(language);
  const name = nameIn(language, host);
  const { setup } = match.state;
  const coins = coinsOf(setup);
  const [hosts, guests] = [coins[teamOf(host.seat)], coins[teamOf(host.seat + 1)]];
  const who = (setup.seats === 2 ? ['you', 'named'] : ['rivals', 'side'])[guests < hosts ? 0 : 1];
  const headStart = { who, name, coins: Math.min(hosts, guests), others: Math.max(hosts, guests) };
  return {
    title: say('invite', { name }),
    description: hosts === guests ? say('tagline') : say('headStart', headStart),
    picture: picturePath(context, momentOf(match, guest)),
  };
};

const describeWatch: Describe = async (context, token) => {
  const match = await findWatched(context.prisma, token);
  const host = match.seats.find((seat) => seat.host) ?? match.seats[0];
  const language = nearestLanguage(host.locale);
  return {
    title: whoPlays(language, match),
    description: previewText(language)('watch'),
    picture: picturePath(context, momentOf(match, match.seats[0])),
  };
};

async function describeCompetition(
  { prisma }: Context,
  where: { id: string } | { followToken: string },
): Promise<Preview> {
  const found = await prisma.competition.findUniqueOrThrow({ where, include: { organiser: true } });
  const isInvite = 'id' in where;
  if (isInvite && found.status !== 'open') return PLAIN;
  const language = nearestLanguage(found.organiser?.locale);
  const say = previewText(language);
  return {
    title: say(isInvite ? 'competition' : 'follow', { name: named(found.name, language) }),
    description: say(isInvite ? 'tagline' : 'results'),
    picture: `/pictures/rack-${(found.options as MatchOptions).table ?? 'standard'}.jpg`,
  };
}

/** Nobody made it, so it is in the language asked for, if any. With no date it is today's in UTC. */
const describeDaily: Describe = async (context, date, request) => {
  const { clock } = context;
  const day = readDay(date || clock().toISOString().slice(0, 10), clock());
  const language = request.acceptsLanguages(LANGUAGES) || 'en';
  const say = previewText(language);
  const format = new Intl.DateTimeFormat(localeOf(language), { dateStyle: 'long', timeZone: 'UTC' });
  return {
    title: say('daily', { date: format.format(new Date(dateOf(day))) }),
    description: say('par', { par: (await boardOf(context, day)).par }),
    picture: `/pictures/daily-${dateOf(day)}.jpg`,
  };
};

const describeShot: Describe = async (_context, code) => {
  const shared = readShotCode(code);
  if (!shared) return PLAIN;
  const say = previewText(LANGUAGES.find((language) => language === shared.language) ?? 'en');
  return { title: say('shot'), description: say('tryShot'), picture: `/pictures/shot-${code}.jpg` };
};

/** By the first part of the path. Each is given the second. */
const DESCRIBERS = new Map<string, Describe>([
  ['t', describeTurn],
  ['s', describeShot],
  ['watch', describeWatch],
  ['daily', describeDaily],
  ['follow', (context, followToken) => describeCompetition(context, { followToken })],
  [
    'join',
    async (context, code, request) =>
      isForCompetition(code)
        ? describeCompetition(context, { id: await findByCode(context, { request }, code) })
        : describeInvite(context, code, request),
  ],
]);

export async function previewTags(request: Request, context: RankingContext): Promise<string> {
  // A link at the end of a sentence often takes the full stop with it.
  const path = request.path.replace(/\.+$/, '');
  const [, first, second = ''] = path.split('/');
  const describe = DESCRIBERS.get(first);
  // The page must still load when the link is wrong, the database is away or the address has guessed too often.
  const { title, description, picture } = describe
    ? await inTurnOfAddress(request, context, () => describe(context, second, request)).catch(() => PLAIN)
    : PLAIN;
  const origin = publicOrigin(request, context.settings);
  return Object.entries({
    'og:title': title,
    'og:description': description,
    'og:url': origin + path,
    'og:site_name': context.settings.SITE_NAME ?? PLAIN.title,
    'og:image': origin + picture,
    'og:image:width': PICTURE.width,
    'og:image:height': PICTURE.height,
    'og:type': 'website',
    'twitter:card': 'summary_large_image',
  })
    .map(([property, content]) => html`<meta property="${property}" content="${content}">`.text)
    .join('');
}
