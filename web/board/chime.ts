import { preferences } from '../preferences.ts';
import { vibrate } from './feedback.ts';
import { playSound } from './sound.ts';

/** Asks for the player's attention by sound and vibration, as far as their preferences allow. */
export function chime(vibrationMs: number): void {
  if (preferences.sound.peek()) playSound('turn');
  if (preferences.vibration.peek()) vibrate(vibrationMs);
}
