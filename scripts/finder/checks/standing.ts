// A player who cannot play is told the real reason.
import { rivalOf } from '../memory.ts';
import { isTurnOf } from '../truth.ts';
import { type Check, isInTouch, says } from './check.ts';

const NO_CONNECTION = /No connection|could not be reached|cannot be reached|Offline\.|Connection lost/;

export const loads: Check = function* ({ screen, device }) {
  if (device.signal !== 'none') yield* says('a screen that never loads', screen.loading, /./, false);
};

export const connection: Check = function* ({ screen, device, match }) {
  if (device.signal !== 'none') yield* says('a connection that is there', screen.all, NO_CONNECTION, false);
  else if (screen.turn.length > 0 || (!match && screen.rows.length > 0 && screen.path === '/'))
    yield* says('a connection that is not there', screen.all, NO_CONNECTION);
};

export const suspension: Check = function* ({ screen, device, memory }) {
  if (device.signal === 'none' || device.isSignedOut) return;
  yield* says(
    'being suspended',
    screen.all,
    /You cannot play here|You have been suspended/,
    memory.suspended === device.player,
  );
};

export const rivalsSuspension: Check = function* (sight) {
  const { screen, device, memory, match } = sight;
  const rival = rivalOf(device.player);
  if (match?.status !== 'playing' || !isTurnOf(match, rival) || !isInTouch(sight)) return;
  yield* says('the other’s suspension', screen.all, new RegExp(`${rival} is suspended`), memory.suspended === rival);
};

export const signOut: Check = function* ({ screen, device }) {
  if (device.signal !== 'none') yield* says('being signed out', screen.all, /was signed out/, device.isSignedOut);
};
