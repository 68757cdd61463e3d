import { MAX_RECORD_BYTES, type MatchRecord, parseRecord, type Result } from '../../../shared-sim/internal.ts';
import { fieldsOf } from '../../core/storage/revive.ts';
import { localText } from '../../core/text/local.ts';
import { downloadFile } from '../../core/ui/download.ts';

/** In UTF-16 units: room for any 24 characters that a name may have, and no more than a line. */
const MAX_NAME_LENGTH = 96;

/** Reads one byte past the limit, so that a huge file is refused without being loaded. */
export async function readRecordFile(file: Blob): Promise<Result<{ record: MatchRecord }>> {
  return parseRecord(new Uint8Array(await file.slice(0, MAX_RECORD_BYTES + 1).arrayBuffer()));
}

/** The players by seat. A file's `meta` may hold anything at all. */
export function namesIn({ setup, meta }: MatchRecord): string[] {
  const names = fieldsOf(fieldsOf(meta).players);
  return Array.from({ length: setup.seats ?? 2 }, (_, seat) => {
    const name = names[seat];
    return (
      (typeof name === 'string' && name.trim().slice(0, MAX_NAME_LENGTH)) || localText.player({ number: seat + 1 })
    );
  });
}

export function downloadRecord(record: MatchRecord, names: string[]): void {
  const json = JSON.stringify({ ...record, meta: { ...record.meta, players: names } });
  const name = `carrom-${record.setup.rules}-${record.setup.seed}.json`;
  downloadFile(new File([`${json}\n`], name, { type: 'application/json' }));
}

/** The record last opened from a file lasts as long as the tab, so that a reload shows the same shot. */
const OPENED_KEY = 'carrom:opened-record';

let opened: MatchRecord | null = null;

export function keepOpened(record: MatchRecord): void {
  opened = record;
  try {
    // First, so that if there is no room a reload asks for the file again rather than showing an earlier one.
    sessionStorage.removeItem(OPENED_KEY);
    sessionStorage.setItem(OPENED_KEY, JSON.stringify(record));
  } catch {
    // The file itself is still there.
  }
}

export function openedRecord(): MatchRecord | null {
  if (opened) return opened;
  try {
    const read = parseRecord(sessionStorage.getItem(OPENED_KEY) ?? '');
    return read.ok ? read.record : null;
  } catch {
    return null;
  }
}
