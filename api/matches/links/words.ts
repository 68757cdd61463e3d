import { type Match, teamOf } from '../../../shared-sim/internal.ts';
import type { Context } from '../../core/context.ts';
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
  won: '{names} won the match.',
  over: 'The match is over.',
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

function resultIn(language: string, match: StoredMatch, { winner }: NonNullable<Match['result']>): string {
  const names = winner !== null && teamNames(language, match, winner);
  return names ? linkText(language)('won', { names }) : linkText(language)('over');
}

/** The sentence that goes with a turn link, such as "Asha pocketed two. Your turn." By default in its reader's language. */
export async function sentenceOf(
  context: Pick<Context, 'prisma' | 'nodeId'>,
  match: StoredMatch,
  { seq, seat, kind }: Moment,
  language = nearestLanguage(match.seats[seat].locale),
): Promise<string> {
  const { state, visit } = await pastOf(context, match, seq);
  if (state.result) return resultIn(language, match, state.result);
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
