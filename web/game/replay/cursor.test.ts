import { expect, test } from 'vitest';
import { makeRecord, replaySteps } from '../../../shared-sim/index.ts';
import { Animation } from '../../board/scene/animation.ts';
import { matchOf, playOut, shotIn, TAP } from '../../testing/matches.ts';
import { CROWDED, STRIKER_FOUL, start, stepOf } from '../../testing/positions.ts';
import { Cursor } from './cursor.ts';

const steps = playOut(matchOf(), (match) => (match.seq < 4 ? shotIn(match, TAP) : null));
const stateOf = ({ shot, playback, playing, paused }) => ({
  shot: shot.value,
  moving: playback.value !== null,
  playing: playing.value,
  paused: paused.value,
});

test.each([
  [-3, 0],
  [2.7, 2],
  [99, 4],
  [Number.NaN, 0],
])('seeking to %d lands on shot %d', (asked, shot) => {
  const cursor = new Cursor(steps);
  cursor.seek(asked);
  expect(stateOf(cursor)).toEqual({ shot, moving: false, playing: false, paused: false });
});

test('in a crowded centre, the queen and a penalty coin land where they did in play', () => {
  const first = start({ position: CROWDED });
  const played = stepOf(first, STRIKER_FOUL);
  const cursor = new Cursor([...replaySteps(makeRecord(first.setup, [played.action]))]);
  cursor.togglePlaying();
  const animation = new Animation(cursor.playback.value);
  const landed = animation.sceneAt(animation.duration).figures.map(({ id, x, y }) => ({ id, x, y }));
  expect(played.outcome.returned).toHaveLength(2);
  expect(landed.sort((a, b) => a.id - b.id)).toEqual(played.after.pieces);
});

test('pause holds the shot that is moving, and play carries on with the same one', () => {
  const cursor = new Cursor(steps);
  cursor.togglePlaying();
  const moving = cursor.playback.value;
  cursor.togglePlaying();
  expect(stateOf(cursor)).toEqual({ shot: 1, moving: true, playing: false, paused: true });
  cursor.togglePlaying();
  expect(cursor.playback.value).toBe(moving);
  expect(stateOf(cursor)).toMatchObject({ playing: true, paused: false });
});

test('play stops after the last shot, and from there starts over', () => {
  const cursor = new Cursor(steps);
  cursor.watch(4, true);
  cursor.played();
  expect(stateOf(cursor)).toMatchObject({ shot: 4, playing: false });
  cursor.togglePlaying();
  expect(stateOf(cursor)).toMatchObject({ shot: 1, playing: true });
});

test('a viewer who follows a match plays on from its old end, but is not pulled from an earlier shot', () => {
  const [atEnd, behind] = [2, 1].map((shot) => {
    const cursor = new Cursor(steps.slice(0, 2));
    cursor.seek(shot);
    cursor.setSteps(steps, true);
    return stateOf(cursor);
  });
  expect(atEnd).toMatchObject({ shot: 2, playing: true });
  expect(behind).toMatchObject({ shot: 1, playing: false });
});
