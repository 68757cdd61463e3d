import type { View } from '../../../client/internal.ts';
import type { Outbox } from './outbox.ts';

/** Sends the messages that waited for the player's shot, once it is played, on any device, or can no longer be. */
export function releaseHeld(
  outbox: Outbox,
  { id, actedSeq, endedAt }: Pick<View, 'id' | 'actedSeq' | 'endedAt'>,
): void {
  for (const queued of outbox.of('message', id).filter(({ held }) => held)) {
    const writtenAt = queued.body.seq ?? 0;
    const body = { ...queued.body, seq: Math.max(writtenAt, actedSeq) };
    if (endedAt || actedSeq > writtenAt) outbox.put({ ...queued, held: false, body });
  }
}
