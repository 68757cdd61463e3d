// A notification is true when it arrives, and a turn that has waited for hours has had one.
import { HOUR } from '../../../api/core/clock.ts';
import type { PushMessage } from '../../../api/notifications/push/schemas.ts';
import type { Memory, Name } from '../memory.ts';
import { type Fact, isChallenged, isTurnOf, matchOf, type Truth } from '../truth.ts';
import { QUIET_HOURS } from '../world.ts';
import { type Check, type Disagreement, spans } from './check.ts';
import { tellsEnding } from './ending.ts';

export type Push = PushMessage['notification'];

/** What one player was sent during a step, with the truth on either side of it. */
export type Post = {
  reader: Name;
  pushes: Push[];
  before: Truth;
  truth: Truth;
  memory: Memory;
  /** The matches whose turn has passed to the reader by a shot, and which they have not been told of since. */
  untold: string[];
};

const wordsOf = ({ title, body }: Push): string => `${title}: ${body}`;

function withMatches({ pushes, truth }: Post, words: RegExp): [Push, Fact][] {
  return pushes.flatMap((push) => {
    const match = matchOf(truth, push.data.matchId);
    return match && words.test(wordsOf(push)) ? [[push, match]] : [];
  });
}

/** It was sent at some moment in the step, so it may be true of either end. */
function* claims(post: Post, about: string, words: RegExp, holds: (match: Fact) => boolean): Iterable<Disagreement> {
  for (const [push, match] of withMatches(post, words)) {
    const earlier = matchOf(post.before, match.id);
    if (!holds(match) && !(earlier && holds(earlier))) yield { about, expected: 'no such push', shown: wordsOf(push) };
  }
}

const hasTimePassed = ({ before, truth }: Post): boolean => truth.now - before.now > HOUR;

function isQuiet({ reader, truth }: Post): boolean {
  const hour = new Date(truth.now).getUTCHours();
  return reader === 'Ben' && (hour >= QUIET_HOURS.from || hour < QUIET_HOURS.to);
}

export const pushedTurn: Check<Post> = function* (post) {
  const { reader } = post;
  yield* claims(post, 'push: whose turn', /your turn/i, (match) => isTurnOf(match, reader));
  yield* claims(post, 'push: a challenge', /challenges you|wants a rematch/, (match) => isChallenged(match, reader));
  yield* claims(post, 'push: an offer', /asks to call/, (match) => match.wantsOff.length > 0);
  yield* claims(post, 'push: a break', / broke\./, (match) => match.state.broken);
};

export const pushedTime: Check<Post> = function* (post) {
  for (const [{ body }, { deadline }] of withMatches(post, /You (now )?have (about|less than)/)) {
    if (deadline) yield* spans('push: time left', body, Date.parse(deadline) - post.truth.now);
  }
};

export const pushedEnding: Check<Post> = function* (post) {
  const { reader, memory } = post;
  for (const [push, match] of withMatches(post, /^You (won|lost):/)) {
    const shown = wordsOf(push);
    yield* tellsEnding('push', [shown], match, reader, memory);
    if (memory.sawResult[reader].has(match.id))
      yield { about: 'push: a result that was already seen', expected: 'no push', shown };
  }
};

export const oneAlert: Check<Post> = function* (post) {
  const held = hasTimePassed(post) ? withMatches(post, /^Your turn|nudged you/) : [];
  // A message says whose turn it is too, but is news of its own.
  const alerts = held.filter(([{ data }]) => data.kind !== 'message');
  for (const [, match] of alerts) {
    const alike = alerts.filter(([, other]) => other === match).map(([push]) => wordsOf(push));
    if (alike.length > 1)
      yield { about: 'push: one turn told twice at once', expected: 'one', shown: alike.join(' | ') };
  }
};

export const quietHours: Check<Post> = function* (post) {
  // A last warning may come through them.
  const loud = isQuiet(post) ? post.pushes.filter(({ data }) => data.kind !== 'reminder') : [];
  for (const push of loud) yield { about: 'push: in quiet hours', expected: 'no push', shown: wordsOf(push) };
};

export const turnIsPushed: Check<Post> = function* (post) {
  const { truth, untold } = post;
  if (!hasTimePassed(post) || isQuiet(post)) return;
  for (const id of untold) {
    yield { about: 'push: a turn never told', expected: `one for match ${matchOf(truth, id)?.number}`, shown: 'none' };
  }
};
