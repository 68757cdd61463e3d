// What the players of a competition are told. Push and webhooks both deliver these.

import { limit } from '../core/limits.ts';
import type { Settings } from '../core/settings.ts';
import { nearestLanguage } from '../core/text/languages.ts';
import { messages, named } from '../core/text/messages.ts';
import type { NoticeKind } from '../players/schemas.ts';
import { shorten } from '../players/text.ts';
import { matchUrl } from './matches.ts';
import type { Wording } from './wording.ts';

/** Jobs hold these, so a released one must stay readable. An opponent who has been deleted is null. */
export type CompetitionFact =
  | { type: 'started' | 'cancelled' }
  | { type: 'fixture' | 'reminder' | 'extended'; round: number; opponent: string | null; hoursLeft: number }
  | { type: 'result'; opponent: string | null; won: boolean | null; decidedBy: string }
  | { type: 'ended'; winner: string | null; won: boolean };

export type CompetitionNotice = {
  competition: { id: string; name: string; metadata: string | null };
  player: { id: string; name: string; externalId: string | null };
  matchId: string | null;
  round: number | null;
  /** Of the fixture, or with none, of the competition. */
  winner: string | null;
  fact: CompetitionFact;
};

/** The switch by which a player turns each one off. */
export const SWITCHES: Record<CompetitionFact['type'], NoticeKind> = {
  started: 'challenge',
  fixture: 'challenge',
  reminder: 'reminder',
  extended: 'reminder',
  result: 'ended',
  ended: 'ended',
  cancelled: 'ended',
};

/** The match that a notice asks its reader to play. The others lead to the competition's page. */
export const matchToPlay = ({ fact, matchId }: CompetitionNotice): string | null =>
  'hoursLeft' in fact ? matchId : null;

export function urlOf(settings: Settings, notice: CompetitionNotice, origin: string): string {
  const matchId = matchToPlay(notice);
  return matchId ? matchUrl(settings, matchId, origin) : `${origin}/c/${notice.competition.id}`;
}

const competitionText = messages('competitionNotice', {
  started: 'It has started. You will be told when your first match begins.',
  fixture: 'Round {round}: your match against {name} has started.',
  reminderHours:
    'You have less than {hours, plural, one {an hour} other {# hours}} to finish your match against {name}. After that, whoever has been slower loses.',
  reminderDays:
    'You have less than {days, plural, one {a day} other {# days}} to finish your match against {name}. After that, whoever has been slower loses.',
  extended: 'Round {round} has been extended, so you have longer for your match against {name}.',
  won: 'You won your fixture against {name}.',
  lost: 'You lost your fixture against {name}.',
  drawn: 'Your fixture against {name} was drawn.',
  awardedToYou: 'The organiser has awarded you the fixture against {name}.',
  awardedToThem: 'The organiser has awarded your fixture to {name}.',
  walkover: 'You have a walkover against {name}.',
  noResult: 'Your fixture against {name} has no result.',
  champion: 'You are the champion!',
  ended: '{name} is the champion.',
  noWinner: 'It has ended with no winner.',
  cancelled: 'It has been cancelled.',
  formerPlayer: 'Former player',
});

type ResultKey = 'won' | 'lost' | 'drawn' | 'noResult' | 'walkover' | 'awardedToYou' | 'awardedToThem';

function resultKey({ won, decidedBy }: CompetitionFact & { type: 'result' }): ResultKey {
  if (won === null) return decidedBy === 'played' ? 'drawn' : 'noResult';
  if (decidedBy === 'awarded') return won ? 'awardedToYou' : 'awardedToThem';
  if (!won) return 'lost';
  return decidedBy === 'walkover' ? 'walkover' : 'won';
}

function bodyOf(fact: CompetitionFact, language: string): string {
  const say = competitionText(language);
  const name = 'opponent' in fact ? named(fact.opponent ?? say('formerPlayer'), language) : '';
  switch (fact.type) {
    case 'started':
    case 'cancelled':
      return say(fact.type);
    case 'fixture':
    case 'extended':
      return say(fact.type, { name, round: fact.round });
    case 'reminder':
      // "Less than" stays true when quiet hours hold the push back.
      return fact.hoursLeft > 48
        ? say('reminderDays', { name, days: Math.ceil(fact.hoursLeft / 24) })
        : say('reminderHours', { name, hours: fact.hoursLeft });
    case 'result':
      return say(resultKey(fact), { name });
    case 'ended':
      if (fact.winner === null) return say('noWinner');
      return fact.won ? say('champion') : say('ended', { name: named(fact.winner, language) });
  }
}

/** Under as much of the competition's name as fits a push, in the nearest language that we have to the reader's. */
export function competitionWording({ competition, fact }: CompetitionNotice, locale: string | null): Wording {
  const title = shorten(competition.name, limit.competitionNameCharacters, limit.nameCodeUnits);
  return { title, body: bodyOf(fact, nearestLanguage(locale)) };
}
