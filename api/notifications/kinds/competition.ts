// Each kind of notification about a competition: its switch, its words, and when it is no longer worth an alert.
import { limit } from '../../core/limits.ts';
import { messages } from '../../core/text/messages.ts';
import { hasUnread } from '../../matches/unread-items.ts';
import { shorten } from '../../players/text.ts';
import { defineKind, type Envelope, type Kind, type Parts } from './define.ts';

const competitionText = messages('competitionNotification', {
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
  champions: 'You and your partner are the champions!',
  endedInPairs: '{name} are the champions.',
  noWinner: 'It has ended with no winner.',
  cancelled: 'It has been cancelled.',
  removed: 'A past competition',
});

type Body<Details> = (say: ReturnType<typeof competitionText>, parts: Parts, held: Envelope & Details) => string;

/** The title is as much of the competition's name as fits a push. */
function underItsName<Details>(body: Body<Details>): Kind<Details>['words'] {
  return (parts, notification) => {
    const say = competitionText(parts.language);
    const title = shorten(
      parts.competitionName ?? say('removed'),
      limit.competitionNameCharacters,
      limit.nameCodeUnits,
    );
    return { title, body: body(say, parts, notification) };
  };
}

const isStale: Kind<unknown>['isStale'] = ({ match }) => match.status !== 'playing';

export const COMPETITION_KINDS = {
  'competition.started': defineKind({ mutedBy: 'challenge', words: underItsName((say) => say('started')) }),

  'competition.fixture': defineKind({
    mutedBy: 'challenge',
    words: underItsName((say, { name }, { competition }) => say('fixture', { name, round: competition?.round ?? 1 })),
    isStale,
  }),

  'competition.reminder': defineKind({
    mutedBy: 'reminder',
    isWarning: true,
    words: underItsName((say, { name, hoursLeft }) =>
      hoursLeft > 48
        ? say('reminderDays', { name, days: Math.ceil(hoursLeft / 24) })
        : say('reminderHours', { name, hours: Math.max(1, Math.ceil(hoursLeft)) }),
    ),
    isStale,
  }),

  'competition.extended': defineKind({
    mutedBy: 'reminder',
    words: underItsName((say, { name }, { competition }) => say('extended', { name, round: competition?.round ?? 1 })),
    isStale,
  }),

  'competition.result': defineKind<{ decidedBy: string }>({
    mutedBy: 'ended',
    opensCompetition: true,
    words: underItsName((say, { name }, { playerId, competition, decidedBy }) => {
      if (!competition?.winner) return say(decidedBy === 'played' ? 'drawn' : 'noResult', { name });
      const won = competition.winner === (competition.entrant ?? playerId);
      if (decidedBy === 'awarded') return say(won ? 'awardedToYou' : 'awardedToThem', { name });
      return say(won ? (decidedBy === 'walkover' ? 'walkover' : 'won') : 'lost', { name });
    }),
    // The match's own page gives a ruling.
    isStale: ({ match, seat }) => match.ruling !== null && !hasUnread(seat, 'ended') && !hasUnread(seat, 'cancelled'),
  }),

  'competition.ended': defineKind({
    mutedBy: 'ended',
    words: underItsName((say, { name }, { playerId, who, partner }) => {
      if (!who) return say('noWinner');
      if (partner) return [who, partner].includes(playerId) ? say('champions') : say('endedInPairs', { name });
      return who === playerId ? say('champion') : say('ended', { name });
    }),
  }),

  'competition.cancelled': defineKind({ mutedBy: 'ended', words: underItsName((say) => say('cancelled')) }),
};
