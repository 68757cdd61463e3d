import { endingOf, type MatchEnding } from '../../../common/ending.ts';
import { wordEnding } from '../../../common/ending-text.ts';
import { teamOf } from '../../../shared-sim/internal.ts';
import type { Context } from '../../core/context.ts';
import { endingText } from '../../core/text/ending.ts';
import { nearestLanguage } from '../../core/text/languages.ts';
import { listed, messages, named } from '../../core/text/messages.ts';
import { notificationText } from '../../core/text/notifications.ts';
import type { StoredMatch, StoredSeat } from '../stored-match.ts';
import { deeds, summaryOf } from '../turn-summary.ts';
import { pastOf } from './past.ts';
import type { Moment } from './token.ts';

const linkText = messages('link', {
  yourTurn: 'Your turn.',
  challenge: '{name} challenges you to carrom.',
  rematch: '{name} wants a rematch.',
});

/** Fit to go inside a sentence. */
export function nameIn(language: string, { name, deleted }: StoredSeat): string {
  return named(deleted ? notificationText(language)('formerPlayer') : name, language);
}

export function teamNames(language: string, { seats }: StoredMatch, team: number): string {
  const names = seats
    .filter(({ seat, playerId }) => playerId && teamOf(seat) === team)
    .map((seat) => nameIn(language, seat));
  return listed(names, language);
}

/** Anyone who is sent the link reads this, so nobody in it is "you". */
function endingIn(language: string, match: StoredMatch, ending: MatchEnding): string {
  const say = endingText(language);
  const name = listed(
    ending.by.map((seat) => nameIn(language, match.seats[seat])),
    language,
  );
  const { title, detail } = wordEnding(say, { won: null, cause: ending.cause }, { who: 'other', name });
  const winners = ending.winner !== null && teamNames(language, match, ending.winner);
  return winners ? `${say('wonBy', { who: 'other', name: winners })} ${detail}`.trim() : detail || title;
}

/** The sentence that goes with a turn link, such as "Asha pocketed two. Your turn." By default in its reader's language. */
export async function sentenceOf(
  context: Pick<Context, 'prisma' | 'nodeId'>,
  match: StoredMatch,
  { seq, seat, kind }: Moment,
  language = nearestLanguage(match.seats[seat].locale),
): Promise<string> {
  const ending = seq === match.seq && endingOf(match);
  if (ending) return endingIn(language, match, ending);
  const { state, visit } = await pastOf(context, match, seq);
  const [link, say] = [linkText(language), notificationText(language)];
  const nameAt = (at: number): string => nameIn(language, match.seats[at]);
  const sentences: string[] = [];

  const host = match.seats.find((each) => each.host && each.seat !== seat);
  if (host && (kind === 'challenge' || !visit)) {
    const isRematch = await context.prisma.match.count({ where: { id: match.id, conversationId: { not: null } } });
    if (isRematch || kind === 'challenge')
      sentences.push(link(isRematch ? 'rematch' : 'challenge', { name: nameAt(host.seat) }));
  } else if (visit && visit.by !== seat) {
    sentences.push(deeds({ say, name: nameAt(visit.by) }, summaryOf(visit, state)));
  }
  if (state.turn === seat) sentences.push(link('yourTurn'));
  else if (kind !== 'challenge' && match.seats[state.turn].playerId)
    sentences.push(say('isNext', { name: nameAt(state.turn) }));
  return sentences.join(' ') || say('openToSee');
}
