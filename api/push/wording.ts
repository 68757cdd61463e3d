// The words of every notification.
import type { Action } from '../../shared-sim/index.ts';
import { teamOf } from '../../shared-sim/match/seats.ts';
import { HOUR } from '../clock.ts';
import { isTaken, type StoredMatch, type StoredSeat } from '../matches/stored-match.ts';

export type Wording = { title: string; body: string };

const NUMBERS = ['none', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];
const inWords = new Intl.ListFormat('en-GB');
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** A right-to-left name is isolated, or it would turn the sentence round. */
const nameOf = ({ name }: StoredSeat): string => (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);

function opponentsOf(match: StoredMatch, { seat }: StoredSeat): string {
  const opponents = match.seats.filter((other) => teamOf(other.seat) !== teamOf(seat));
  return inWords.format(opponents.map(nameOf)) || 'the board';
}

/** What the seat did in its whole turn, such as "pocketed two and covered the queen". */
function deeds({ tally, seq }: StoredMatch, actor: StoredSeat, last: Action): string {
  const { potted, queen, foul, board } = tally;
  const done = [
    potted > 0 && `pocketed ${NUMBERS[potted] ?? potted}`,
    queen === 'covered' && 'covered the queen',
    queen === 'returned' && !foul && 'did not cover the queen',
    foul && 'fouled',
    board && board.winner !== null && `${board.winner === teamOf(actor.seat) ? 'won' : 'lost'} the board`,
  ].filter((deed) => typeof deed === 'string');
  if (done.length > 0) return inWords.format(done);
  if (last.type !== 'shot') return last.type === 'place' ? 'placed a coin' : 'passed';
  return seq === 1 ? 'broke' : 'missed';
}

export function turnWording(match: StoredMatch, actor: StoredSeat, last: Action): Wording {
  const toPlace = match.state.expects === 'place' ? ' You have a coin to place.' : '';
  return { title: 'Your turn', body: `${nameOf(actor)} ${deeds(match, actor, last)}.${toPlace}` };
}

export function startWording(match: StoredMatch, seat: StoredSeat): Wording {
  return { title: 'Your turn', body: `Your match against ${opponentsOf(match, seat)} has started.` };
}

export function joinedWording(match: StoredMatch, host: StoredSeat, guest: StoredSeat): Wording {
  const title = `${nameOf(guest)} joined`;
  if (match.status === 'over') return { title, body: 'They can watch how you won.' };
  if (match.status === 'playing') {
    const next = match.seats[match.state.turn];
    return { title, body: next === host ? 'It is your turn.' : `${nameOf(next)} is next to shoot.` };
  }
  const missing = match.seats.filter((seat) => !isTaken(seat)).length;
  return { title, body: missing > 0 ? `Waiting for ${NUMBERS[missing]} more.` : 'Everyone is here. Set the teams.' };
}

export function challengeWording(match: StoredMatch, isRematch: boolean): Wording {
  const host = nameOf(match.seats.find((seat) => seat.host) ?? match.seats[0]);
  return { title: isRematch ? `${host} wants a rematch` : `${host} challenges you`, body: 'Open the match to accept.' };
}

export function reminderWording(match: StoredMatch, seat: StoredSeat, now: Date): Wording {
  const against = opponentsOf(match, seat);
  if (!match.deadline) return { title: 'Still your turn', body: `Your match against ${against} is waiting.` };
  // "Less than" stays true when quiet hours hold the push back.
  const hours = Math.ceil((match.deadline.getTime() - now.getTime()) / HOUR);
  const left = hours > 48 ? `${Math.ceil(hours / 24)} days` : hours > 1 ? `${hours} hours` : 'an hour';
  return { title: 'Time is running out', body: `You have less than ${left} for your turn against ${against}.` };
}

export function nudgeWording(from: StoredSeat): Wording {
  return { title: `${nameOf(from)} nudged you`, body: 'It is your turn.' };
}

const FORFEITS: Record<string, string> = { resigned: 'resigned', time: 'ran out of time', left: 'left' };

export function endedWording(match: StoredMatch, seat: StoredSeat, actor: StoredSeat): Wording {
  const { winner = null, reason = '' } = match.state.result ?? {};
  const title = winner === null ? 'The match is over' : winner === teamOf(seat.seat) ? 'You won' : 'You lost';
  const forfeit = FORFEITS[reason];
  if (!forfeit) return { title, body: `Your match against ${opponentsOf(match, seat)} has ended.` };
  return { title, body: `${seat === actor ? 'You' : nameOf(actor)} ${forfeit}.` };
}

// A lock screen is not private, so these never quote the question or the answer.
export function questionWording(asker: StoredSeat): Wording {
  return { title: `${nameOf(asker)} has a question for you`, body: 'Answer it, or let it pass.' };
}

export function answerWording(loser: StoredSeat, answered: boolean): Wording {
  const title = `${nameOf(loser)} ${answered ? 'answered' : 'passed on'} your question`;
  return { title, body: 'Open the match to see.' };
}

export const TEST_WORDING: Wording = { title: 'Notifications work', body: 'This is how you will hear of your turn.' };
