// The page of a match that has not ended.
import type { Match } from '../../../shared-sim/index.ts';
import { rivalOf, stateOffline } from '../memory.ts';
import { type Fact, isChallenged, nameAt, seatOf } from '../truth.ts';
import { type Check, isInTouch, type Sight, says, spans } from './check.ts';

function boardIn(sight: Sight): Fact | undefined {
  const { match, device } = sight;
  return match && isInTouch(sight) && !match.endedAt && !isChallenged(match, device.player) ? match : undefined;
}

function turnInWords({ device }: Sight, match: Fact, { turn, broken, result }: Match): RegExp {
  const name = nameAt(match, turn);
  if (result) return /^Match over$/;
  return new RegExp(`^${name === device.player ? 'Your' : `${name}’s`} ${broken ? 'turn' : 'break'}$`);
}

export const turn: Check = function* (sight) {
  const match = boardIn(sight);
  if (match) yield* says('board: whose turn', sight.screen.turn, turnInWords(sight, match, match.state));
};

export const turnOffline: Check = function* (sight) {
  const { device, match, screen } = sight;
  const known = match && device.signal === 'none' && device.boards.get(match.id);
  const state = known && !isChallenged(known, device.player) && stateOffline(device, known.id);
  if (state) yield* says('board: whose turn, offline', screen.turn, turnInWords(sight, known, state));
};

export const challenge: Check = function* (sight) {
  const { match, device, screen } = sight;
  if (!match || !isInTouch(sight)) return;
  yield* says('board: a challenge', screen.all, /challenges you/, isChallenged(match, device.player));
};

export const timeLeft: Check = function* (sight) {
  const { screen, truth, device } = sight;
  const match = boardIn(sight);
  if (!match) return;
  const { deadline, finishBy, state } = match;
  const name = nameAt(match, state.turn);
  const shown = screen.times.find((line) => line.includes(' left for ')) ?? '';
  if (!deadline || deadline === finishBy) return yield* says('board: time left, with no limit', [shown], /./, false);
  yield* says('board: whose time', [shown], name === device.player ? /for your turn/ : new RegExp(`for ${name}`));
  yield* spans('board: time left', shown, Date.parse(deadline) - truth.now);
};

export const finishBy: Check = function* (sight) {
  const date = boardIn(sight)?.finishBy;
  if (!date) return;
  const day = new Date(date).getUTCDate();
  yield* says('board: a fixture’s date', sight.screen.times, new RegExp(`Finish by \\w+,? ${day} `));
};

export const offer: Check = function* (sight) {
  const { screen, device, memory } = sight;
  const match = boardIn(sight);
  if (!match) return;
  const [own, theirs] = [device.player, rivalOf(device.player)].map((name) =>
    match.wantsOff.includes(seatOf(match, name)),
  );
  yield* says('board: one’s own offer', screen.all, /Waiting for \w+ to agree/, own);
  if (!(theirs && memory.blockedIn.has(match.id)))
    yield* says('board: the other’s offer', screen.all, /asks to call the match off/, theirs);
};

export const call: Check = function* (sight) {
  const { screen, isRivalHere, memory } = sight;
  if (!boardIn(sight) || memory.blocker || screen.call.length > 0 === isRivalHere) return;
  const [expected, shown] = isRivalHere ? ['a Call button', 'none'] : ['no Call button', 'one'];
  yield { about: 'board: whether the other is there to call', expected, shown };
};
