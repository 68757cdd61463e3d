// The winner's one question, and its answer. Both follow the rules of messages.
import { endingOf } from '../../common/ending.ts';
import { ANSWER_PHRASES, type Phrase, QUESTION_PHRASES } from '../../common/phrases.ts';
import { teamOf } from '../../shared-sim/internal.ts';
import { Problem } from '../core/problems.ts';
import { textOf } from '../core/text/phrases.ts';
import type { Change, MatchContext } from '../matches/change.ts';
import { type StoredSeat, sideAgainst } from '../matches/stored-match.ts';
import { findCutOffSeats, isHeard } from '../players/blocks.ts';
import { allowedWords, termsOf } from './messages/strangers.ts';
import type { NewAnswer, NewQuestion } from './schemas.ts';

type Words<Name> = { text: string | null; phrase?: Name };

async function wordsToStore<Name extends Phrase>(
  context: MatchContext,
  { match }: Change,
  { playerId }: StoredSeat,
  phrases: Record<Name, string>,
  sent: Partial<Words<Name>>,
): Promise<Words<Name> & { text: string }> {
  const words = allowedWords(await termsOf(context, match, playerId as string), phrases, sent);
  return { ...words, text: textOf(words, 'en') };
}

/** Sending the same one again is harmless. */
export async function ask(change: Change, asker: StoredSeat, sent: NewQuestion, context: MatchContext): Promise<void> {
  const { match } = change;
  if (match.status !== 'over') throw new Problem('match_not_over');
  if (endingOf(match)?.winner !== teamOf(asker.seat)) throw new Problem('not_winner');
  const heard = await isHeard(context.prisma, asker.playerId as string, match.seats);
  const words = await wordsToStore(context, change, asker, QUESTION_PHRASES, sent);
  if (match.question?.seat === asker.seat && match.question.text === words.text) return;
  if (match.question) throw new Problem('already_asked');
  const losers = sideAgainst(match, asker.seat);
  if (!losers.some((loser) => loser.playerId && !loser.deleted)) throw new Problem('not_reachable');

  match.question = { seat: asker.seat, ...words, answer: null, ...(!heard && { withheld: 'question' }) };
  if (heard) change.events.push({ type: 'asked', by: asker.seat });
}

/** A loser answers, or with null declines. Sending the same answer again is harmless. */
export async function answer(change: Change, loser: StoredSeat, sent: NewAnswer, context: MatchContext): Promise<void> {
  const { match } = change;
  const { question } = match;
  const declines = sent.text === null;
  // Whoever made a block may still decline, and is not refused.
  const heard = declines
    ? (await findCutOffSeats(context.prisma, loser, match.seats)).length === 0
    : await isHeard(context.prisma, loser.playerId as string, match.seats);
  const words = declines ? { text: null } : await wordsToStore(context, change, loser, ANSWER_PHRASES, sent);
  if (question?.answer?.seat === loser.seat && question.answer.text === words.text) return;
  const isOpen = question && !question.answer && !question.withheld && !question.deleted;
  if (!isOpen || teamOf(question.seat) === teamOf(loser.seat)) throw new Problem('nothing_to_answer');

  match.question = { ...question, answer: { seat: loser.seat, ...words }, ...(!heard && { withheld: 'answer' }) };
  if (heard) change.events.push({ type: 'answered', by: loser.seat });
}

/** Deletes what a seat wrote, whether the question or the answer. No other can be given. Says whether there was any. */
export function deleteWords({ match, writes }: Change, { seat, playerId }: StoredSeat): boolean {
  const { question } = match;
  if (question?.seat === seat && question.text) {
    match.question = { ...question, text: '', phrase: undefined, deleted: true };
  } else if (question?.answer?.seat === seat && question.answer.text) {
    match.question = { ...question, answer: { seat, text: null, deleted: true } };
  } else return false;
  const closed = { playerId: playerId as string, matchId: match.id, messageId: null, closedAt: { not: null } };
  writes.push((transaction) => transaction.report.updateMany({ where: closed, data: { quote: null } }));
  return true;
}
