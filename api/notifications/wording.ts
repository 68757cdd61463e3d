// The facts that a player can be told, and which of api/core/text/notifications.ts says each.
import type { Action } from '../../shared-sim/index.ts';
import { nearestLanguage } from '../core/text/languages.ts';
import { listed, named } from '../core/text/messages.ts';
import { noticeText } from '../core/text/notifications.ts';
import type { OfferKind } from '../matches/schemas.ts';
import type { StoredMatch, Tally } from '../matches/stored-match.ts';

type Turn = Omit<Tally, 'board'> & { wonBoard: boolean | null; last: Action['type']; broke: boolean };

/** Jobs hold these, so a released one must stay readable. People are given by name, and a null one is the reader. */
export type Fact =
  | { type: 'challenged'; who: string; rematch: boolean }
  | { type: 'joined'; who: string; status: StoredMatch['status']; missing: number; next: string | null }
  | { type: 'started'; opponents: string[] }
  | { type: 'turn-passed'; who: string; turn: Turn; toPlace: boolean }
  | { type: 'reminded'; opponents: string[]; hoursLeft: number | null }
  | { type: 'nudged' | 'awaited'; who: string }
  | { type: 'time-given'; who: string; hoursLeft: number }
  | { type: 'offered'; who: string; kind: OfferKind }
  | { type: 'called-off'; who: string; agreed: boolean }
  | { type: 'ended'; who: string | null; opponents: string[]; won: boolean | null; reason: string }
  | { type: 'asked'; who: string }
  | { type: 'answered'; who: string; declined: boolean }
  | { type: 'said'; who: string; messageId: string }
  | { type: 'voided' }
  | { type: 'test' };

export type Wording = { title: string; body: string };

type Say = ReturnType<typeof noticeText>;

/** What a seat did in its whole turn, such as "Asha pocketed two and covered the queen." */
function deeds(say: Say, name: string, { potted, queen, foul, wonBoard, last, broke }: Turn): string {
  const values = { name, potted, board: wonBoard === null ? 'open' : wonBoard ? 'won' : 'lost' };
  const pocketed = potted > 0;
  if (queen === 'covered' && foul) return say(pocketed ? 'pocketedCoveredFouled' : 'coveredFouled', values);
  if (queen === 'covered') return say(pocketed ? 'pocketedCovered' : 'covered', values);
  if (foul) return say(pocketed ? 'pocketedFouled' : 'fouled', values);
  if (queen === 'returned') return say(pocketed ? 'pocketedUncovered' : 'uncovered', values);
  if (pocketed) return say('pocketed', values);
  if (wonBoard !== null) return say('endedBoard', values);
  if (last !== 'shot') return say(last === 'place' ? 'placed' : 'passed', values);
  return say(broke ? 'broke' : 'missed', values);
}

function afterJoining(say: Say, language: string, { status, missing, next }: Fact & { type: 'joined' }): string {
  if (status === 'over') return say('joinedLate');
  if (status === 'playing') return next === null ? say('isYourTurn') : say('isNext', { name: named(next, language) });
  return missing > 0 ? say('seatsFree', { missing }) : say('setTeams');
}

function span(hours: number, round: (days: number) => number): { unit: string; amount: number } {
  return hours > 48 ? { unit: 'day', amount: round(hours / 24) } : { unit: 'hour', amount: Math.max(1, hours) };
}

/** In the nearest language that we have to the reader's `locale`. */
export function wordingOf(fact: Fact, locale: string | null): Wording {
  const language = nearestLanguage(locale);
  const say = noticeText(language);
  const name = 'who' in fact && fact.who !== null ? named(fact.who, language) : '';
  const opponents = 'opponents' in fact ? fact.opponents.map((opponent) => named(opponent, language)) : [];
  const against = { rivals: opponents.length, names: listed(opponents, language) };
  switch (fact.type) {
    case 'challenged':
      return { title: say(fact.rematch ? 'wantsRematch' : 'challenges', { name }), body: say('openToAccept') };
    case 'joined':
      return { title: say('joined', { name }), body: afterJoining(say, language, fact) };
    case 'started':
      return { title: say('yourTurn'), body: say('started', against) };
    case 'turn-passed': {
      const done = deeds(say, name, fact.turn);
      return { title: say('yourTurn'), body: fact.toPlace ? `${done} ${say('toPlace')}` : done };
    }
    case 'reminded':
      if (fact.hoursLeft === null) return { title: say('stillYourTurn'), body: say('matchWaits', against) };
      // "Less than" stays true when quiet hours hold the push back.
      return { title: say('runningOut'), body: say('lessThan', { ...span(fact.hoursLeft, Math.ceil), ...against }) };
    case 'time-given':
      return { title: say('gaveTime', { name }), body: say('timeNow', span(fact.hoursLeft, Math.floor)) };
    case 'awaited':
      return { title: say('awaits', { name }), body: say('clockStarts') };
    case 'offered':
      return { title: say(fact.kind === 'call-off' ? 'asksOff' : 'asksNoClock', { name }), body: say('openToAnswer') };
    case 'called-off':
      return { title: say('off'), body: say(fact.agreed ? 'agreedOff' : 'leftEarly', { name }) };
    case 'nudged':
      return { title: say('nudged', { name }), body: say('isYourTurn') };
    case 'ended': {
      const { won, reason, who } = fact;
      const isForfeit = reason === 'resigned' || reason === 'time' || reason === 'left';
      return {
        title: say(won === null ? 'over' : won ? 'won' : 'lost'),
        body: isForfeit ? say(reason, { who: who === null ? 'you' : 'other', name }) : say('ended', against),
      };
    }
    // A lock screen is not private, so these never quote the question or the answer.
    case 'asked':
      return { title: say('asked', { name }), body: say('answerOrPass') };
    case 'answered':
      return { title: say(fact.declined ? 'passedOn' : 'answered', { name }), body: say('openToSee') };
    // The text is no part of the fact. It is read when the notice is sent.
    case 'said':
      return { title: fact.who, body: '' };
    case 'voided':
      return { title: say('voided'), body: say('countsForNobody') };
    case 'test':
      return { title: say('test'), body: say('testDetail') };
  }
}
