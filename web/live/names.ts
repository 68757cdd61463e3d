import type { View } from '../../client/index.ts';
import { seatName } from '../online/views.ts';
import { isolate } from '../text/isolate.ts';
import { onlineText } from '../text/online.ts';

/** The names at some seats, ready to go in a sentence. */
export function namesAt(view: View, seats: readonly number[]): string {
  return onlineText.together([...new Set(seats)].map((seat) => isolate(seatName(view, seat))));
}
