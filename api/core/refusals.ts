// The exact causes of refusals that players meet. Any other refusal is translated by its code alone.
import { Problem } from './problems.ts';
import { type Arguments, messages } from './text/messages.ts';

const REFUSALS = {
  retryIn:
    'That was too many tries. Try again in {unit, select, second {{count, plural, one {# second} other {# seconds}}} minute {{count, plural, one {# minute} other {# minutes}}} other {{count, plural, one {# hour} other {# hours}}}}.',
  textLength: 'Write 1 to {most} characters.',
  pagesOpen: 'There can be at most {most} pages open at once.',
  watchers: 'There can be at most {most} watchers at once.',
  unfinishedMatches: 'A player can have at most {most} unfinished matches.',
  turnDays: 'A turn can have at most {most} days left.',
  blocks: 'You can block at most {most} players.',
  sharedAddress: 'At most {most} players can share an address.',
  unansweredChallenges: 'They have not yet answered your last {most} challenges.',
  messages: 'You can send at most {most} messages in one match.',
  stranger: 'You can only challenge someone you have played with.',
  blocked: 'You have blocked this player.',
  unfinishedCompetitions: 'A player can be in at most {most} unfinished competitions.',
  competitionFull: 'This competition is full. It can have at most {most} entrants.',
  firstRoundOver: 'The first round is over, so nobody more can enter. A substitute can still take someone’s place.',
  noLatePlace: 'The first round has no place left. A substitute can still take someone’s place.',
  lateAlone: 'After the start, only a whole pair can enter.',
  turnedAway: 'The organiser has removed you from this competition.',
  roundIsLonger: 'The round already ends later than that. It cannot be shortened.',
  extensionDays: 'A competition can be extended by at most {most} days in all.',
  nextRoundBegun: 'Someone has already shot in the match that follows from this one.',
  resultsFinal: 'This competition ended more than {days} days ago, so its results are final.',
  dayPassed: 'Choose a day that has not passed.',
  awayDays: 'You can be away for {most} days a year, and have {left} left.',
  otherPlayers: 'Those are not the four players who are in the match now.',
  'cancelled-withdrawn': 'Whoever made this match has withdrawn it.',
  'cancelled-declined': 'This match was declined.',
  'cancelled-expired': 'Nobody took this match up in time, so it has expired.',
  'cancelled-no-show': 'This match was cancelled, because not everyone came.',
  'cancelled-left': 'This match was cancelled, because a player left before it began.',
  'cancelled-agreed': 'This match was called off by agreement.',
  'cancelled-stopped': 'This match was stopped by whoever arranged it.',
  'cancelled-voided': 'This match was voided by whoever runs this site.',
} as const;

const refusalText = messages('refusal', REFUSALS);

/** A `Problem`'s detail. */
export function because<Key extends keyof typeof REFUSALS>(
  key: Key,
  ...values: Arguments<(typeof REFUSALS)[Key]>
): (language: string) => string {
  return (language) => refusalText(language)(key, ...values);
}

function roughly(seconds: number): { unit: string; count: number } {
  if (seconds < 120) return { unit: 'second', count: seconds };
  if (seconds < 7200) return { unit: 'minute', count: Math.ceil(seconds / 60) };
  return { unit: 'hour', count: Math.ceil(seconds / 3600) };
}

export function tooManyTries(milliseconds: number): Problem {
  const seconds = Math.max(1, Math.ceil(milliseconds / 1000));
  return new Problem('rate_limited', because('retryIn', roughly(seconds)), seconds);
}
