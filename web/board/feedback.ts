import { clamp } from '../../common/board/geometry.ts';
import { preferences } from '../core/storage/preferences.ts';
import type { Impact } from './scene/animation.ts';
import { playSound } from './sound.ts';

export type Senses = { sound: boolean; vibration: boolean };

/** A break has dozens of contacts in one frame; the ear hears only the loudest. */
const VOICES_PER_FRAME = 3;
const QUIETEST_SPEED = 15;
const LOUDEST_SPEED = 2200;

function loudness({ kind, speed }: Impact): number {
  if (kind === 'pocket' || kind === 'escape') return 0.9;
  return clamp((speed / LOUDEST_SPEED) ** 0.6, 0, 1);
}

/** Firefox has the function, and so has a desktop, but in neither does it do anything. */
export function canVibrate(): boolean {
  return 'vibrate' in navigator && navigator.maxTouchPoints > 0 && !navigator.userAgent.includes('Firefox');
}

function vibrate(milliseconds: number): void {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(milliseconds);
}

/** Lets one frame's impacts be heard and felt, each as hard as it was. */
export function giveFeedback(impacts: Impact[], senses: Senses): void {
  const loudest = impacts
    .filter(({ kind, speed }) => kind === 'pocket' || speed > QUIETEST_SPEED)
    .sort((a, b) => loudness(b) - loudness(a))
    .slice(0, VOICES_PER_FRAME);
  if (senses.sound) for (const [i, impact] of loudest.entries()) playSound(impact.kind, loudness(impact) / (i + 1));
  const felt = loudest.find((impact) => impact.kind !== 'cushion' && loudness(impact) > 0.4);
  if (senses.vibration && felt) vibrate(felt.kind === 'pocket' ? 35 : Math.round(16 * loudness(felt)));
}

/** Asks for the player's attention by sound and vibration, as far as their preferences allow. */
export function chime(vibrationMs: number): void {
  if (preferences.sound.peek()) playSound('turn');
  if (preferences.vibration.peek()) vibrate(vibrationMs);
}
