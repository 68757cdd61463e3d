// PostgreSQL has to write a little even to start and to stop. So some room is kept in a file, and lent to it for that.
import { randomBytes } from 'node:crypto';
import { appendFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { freeBytes, MEGABYTE } from '../disk-space.ts';

/** Two segments of the log. With less, a write may well crash it. */
export const ROOM_TO_WRITE = 32 * MEGABYTE;
/** One segment of the log, and the small files of a start. */
const RESERVE_BYTES = 20 * MEGABYTE;

const reserveIn = (folder: string): string => join(folder, 'carrom.reserve');

export const hasRoom = (folder: string): boolean => freeBytes(folder) >= ROOM_TO_WRITE;

/** Takes as much of the reserve as there is room for. */
export function fillReserve(folder: string): void {
  const path = reserveIn(folder);
  const missing = RESERVE_BYTES - (statSync(path, { throwIfNoEntry: false })?.size ?? 0);
  try {
    // Zeros would take no room on a disk that compresses.
    if (missing > 0) appendFileSync(path, randomBytes(missing), { mode: 0o600 });
  } catch {
    // The database works without it, and says for itself what is wrong with the disk.
  }
}

export async function withReserve<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  if (!hasRoom(folder)) rmSync(reserveIn(folder), { force: true });
  try {
    return await work();
  } finally {
    fillReserve(folder);
  }
}
