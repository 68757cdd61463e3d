import type { VNode } from 'preact';
import { isolate } from '../core/text/isolate.ts';
import { onlineText } from '../core/text/online.ts';
import { Notice } from '../core/ui/states.tsx';
import { unknownPlayer } from './identity.ts';

/** Says why a returning player is treated as a stranger. Otherwise nothing. */
export function UnknownPlayer(): VNode | null {
  const player = unknownPlayer.value;
  return player && <Notice tone="warn">{onlineText.unknownPlayer({ name: isolate(player.name) })}</Notice>;
}
