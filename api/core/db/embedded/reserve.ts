// PostgreSQL has to write a little even to start, to stop and to read. So some room is kept in a file, and lent to it
// for just that long: left free, it would be taken by whatever filled the disk.
import { randomFillSync } from 'node:crypto';
import { appendFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { freeBytes, MEGABYTE } from '../disk-space.ts';

/** Two segments of the log. With less, a write may well crash it. */
export const ROOM_TO_WRITE = 32 * MEGABYTE;
/** One segment of the log, and some small files. It is the whole reserve. */
export const ROOM_TO_START = 20 * MEGABYTE;
/** A read may make the first page of each table's visibility map. */
export const ROOM_TO_READ = MEGABYTE / 4;

const reserveIn = (folder: string): string => join(folder, 'carrom.reserve');
const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

export const hasRoom = (folder: string): boolean => freeBytes(folder) >= ROOM_TO_WRITE;

/** Takes as much as there is room for. */
export function fillReserve(folder: string, bytes = ROOM_TO_START): void {
  const missing = bytes - sizeOf(reserveIn(folder));
  const piece = Buffer.allocUnsafe(MEGABYTE);
  try {
    // Zeros would take no room on a disk that compresses.
    for (let left = missing; left > 0; left -= piece.length) {
      appendFileSync(reserveIn(folder), randomFillSync(piece).subarray(0, left), { mode: 0o600 });
    }
  } catch {
    // The database works without it, and says for itself what is wrong with the disk.
  }
}

export async function withRoom<Value>(folder: string, bytes: number, work: () => Promise<Value>): Promise<Value> {
  const reserved = freeBytes(folder) < bytes ? sizeOf(reserveIn(folder)) : 0;
  if (reserved === 0) return work();
  truncateSync(reserveIn(folder), Math.max(0, reserved - bytes));
  return work().finally(() => fillReserve(folder, reserved));
}
