// Whatever a player did is on the server, or they are told that it is not.
import { shotsIn, type Written } from '../memory.ts';
import { matchOf } from '../truth.ts';
import { type Check, counts, type Sight, says, sumOf } from './check.ts';

export const shotsArrive: Check = function* ({ stored }) {
  for (const [{ seq }, fate] of stored?.shots ?? []) {
    if (fate === 'missing') yield { about: 'a shot reaches the server', expected: `shot ${seq + 1}`, shown: 'none' };
  }
};

export const shotsUnsent: Check = function* ({ screen, device, match, stored }) {
  if (!stored && device.signal !== 'none') return;
  const unsent = stored ? [] : match ? shotsIn(device, match.id) : device.shots;
  const read = sumOf(screen.all, /(\d+) shots? not (sent|confirmed) yet/g);
  if (match || screen.path === '/') yield* counts('how many shots are unsent', screen.all, read, unsent.length);
};

export const shotsRefused: Check = function* ({ screen, device, match, stored }) {
  if (!stored || (!match && screen.path !== '/')) return;
  const justNow = [...stored.shots].flatMap(([{ matchId }, fate]) => (fate === 'refused' ? matchId : []));
  const refused = [...device.refused, ...justNow];
  const isTrue = match ? refused.includes(match.id) : refused.length > 0;
  yield* says('a shot that came too late', screen.all, /shots? did not count/, isTrue);
};

/** A held message waits for its writer's shot, on any device, or for the match's end. It goes once the match is open. */
function copiesDue({ truth, match: onScreen }: Sight, { matchId, heldAt }: Written): number | undefined {
  const match = matchOf(truth, matchId);
  if (heldAt === undefined) return 1;
  if (!match?.endedAt && match?.state.seq === heldAt) return 0;
  return matchId === onScreen?.id ? 1 : undefined;
}

export const messagesArrive: Check = function* (sight) {
  for (const written of sight.stored ? sight.device.messages : []) {
    const { matchId, text, heldAt } = written;
    const said = sight.stored?.messages.get(matchId) ?? [];
    const due = copiesDue(sight, written);
    const about = heldAt === undefined ? 'a message is stored once' : 'a message goes with its shot';
    if (due !== undefined) yield* counts(about, said, said.filter((each) => each === text).length, due);
  }
};

export const conversation: Check = function* ({ screen, match, stored }) {
  if (!match || !stored || screen.sheet.length === 0) return;
  const [expected, shown] = [stored.messages.get(match.id) ?? [], screen.said].map((all) => all.slice(-10).join(' | '));
  if (expected !== shown) yield { about: 'messages: what was said', expected, shown };
};

export const messagesUnsent: Check = function* ({ screen, device, match, stored }) {
  if (!match || screen.sheet.length === 0) return;
  const said = stored?.messages.get(match.id) ?? [];
  const unsent = device.messages.filter(({ matchId, text }) => matchId === match.id && !said.includes(text));
  yield* counts('messages: how many are unsent', screen.unsent, screen.unsent.length, unsent.length);
};

export const homeMessagesUnsent: Check = function* ({ screen, device, stored }) {
  // Whether a held message has been let go is judged on the server, once there is a signal.
  if (screen.path !== '/' || (!stored && device.messages.some(({ heldAt }) => heldAt !== undefined))) return;
  const isTrue = device.signal === 'none' && device.messages.length > 0;
  if (stored || isTrue) yield* says('Home: an unsent message', screen.rows, /message is not sent yet/, isTrue);
};

export const draft: Check = function* ({ screen, device, match }) {
  const typed = match && device.drafts.get(match.id);
  if (typed && screen.sheet.length > 0) yield* says('messages: a half-written one', screen.draft, new RegExp(typed));
};

export const lostWithSignOut: Check = function* ({ screen: { all }, device }) {
  if (!device.isSignedOut || device.signal === 'none') return;
  yield* counts('signed out: shots lost', all, sumOf(all, /(\d+) unconfirmed shots? did not/g), device.shots.length);
  yield* counts('signed out: messages lost', all, sumOf(all, /(\d+) messages? \w+ not sent/g), device.messages.length);
};
