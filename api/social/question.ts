import { teamOf } from '../../shared-sim/internal.ts';
import { Problem } from '../core/problems.ts';
import type { Change } from '../matches/change.ts';
import type { StoredSeat } from '../matches/stored-match.ts';

/** The winner's one question. Sending the same one again is harmless. */
export function ask(change: Change, asker: StoredSeat, text: string, heard: boolean): void {
  const { match } = change;
  if (match.status !== 'over') throw new Problem('match_not_over');
  const losers = match.seats.filter(({ seat }) => teamOf(seat) !== teamOf(asker.seat));
  if (match.state.result?.winner !== teamOf(asker.seat)) throw new Problem('not_winner');
  if (match.question?.seat === asker.seat && match.question.text === text) return;
  if (match.question) throw new Problem('already_asked');
  if (!losers.some((loser) => loser.playerId && !loser.deleted)) throw new Problem('not_reachable');

  match.question = { seat: asker.seat, text, answer: null, ...(!heard && { withheld: 'question' }) };
  if (heard) change.events.push({ type: 'asked', by: asker.seat });
}

/** A loser answers, or with null declines. Sending the same answer again is harmless. */
export function answer(change: Change, loser: StoredSeat, text: string | null, heard: boolean): void {
  const { match } = change;
  const { question } = match;
  if (question?.answer?.seat === loser.seat && question.answer.text === text) return;
  if (!question || question.answer || question.withheld || teamOf(question.seat) === teamOf(loser.seat))
    throw new Problem('nothing_to_answer');

  match.question = { ...question, answer: { seat: loser.seat, text }, ...(!heard && { withheld: 'answer' }) };
  if (heard) change.events.push({ type: 'answered', by: loser.seat });
}
