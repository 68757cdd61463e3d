// A backup is gzipped JSON lines: a header; for each table a heading and then its rows; and a checksum of the rows.
// A value is PostgreSQL's own text for it, so nothing is rounded or reordered on the way.
import { createHash } from 'node:crypto';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { BadLine, readJsonLines, toJsonLine } from '../../core/json-lines.ts';
import { SetupError } from '../../core/setup-error.ts';
import { lostTimeSchema } from '../../matches/lost-time.ts';

export const FORMAT = { format: 'carrom-backup', version: 1 } as const;

const ROWS_AT_ONCE = 1000;
const GZIP_MARK = 0x1f;

const markSchema = z.object({ format: z.literal(FORMAT.format), version: z.int() });
const headerSchema = markSchema.extend({
  release: z.string(),
  /** Missing if it has no players, and in an earlier release's backup. */
  site: z.string().optional(),
  createdAt: z.iso.datetime(),
  /** The schema that the rows have. A later release rebuilds it, and migrates the rows from there. */
  migrations: z.array(z.string()).min(1),
  rows: z.int().min(0),
  /** What the rows' deadlines are read by. */
  lost: lostTimeSchema.optional(),
});
const headingSchema = z.object({ table: z.string(), columns: z.array(z.string()).min(1) });
const endSchema = z.object({ sha256: z.string() });

export type Header = z.infer<typeof headerSchema>;
export type Row = (string | null)[];
export type Batch = z.infer<typeof headingSchema> & { rows: Row[] };
/** The header, and then the batches. */
export type Parts = AsyncGenerator<Header | Batch, void>;
export type Backup = { header: Header; batches: AsyncIterable<Batch> };

export const damaged = (fault: string): SetupError => new SetupError(`The backup is damaged: ${fault}.`);

/** The text to be gzipped. The last line is written only if every part arrived. */
export async function* makeBackup(parts: Parts): AsyncGenerator<string> {
  const checksum = createHash('sha256');
  let table: string | undefined;
  for await (const part of parts) {
    if ('format' in part) {
      yield toJsonLine(part);
      continue;
    }
    if (part.table !== table) yield toJsonLine({ table: part.table, columns: part.columns });
    table = part.table;
    const text = part.rows.map(toJsonLine).join('');
    checksum.update(text);
    yield text;
  }
  yield toJsonLine({ sha256: checksum.digest('hex') });
}

/** A browser or an archiver may have unpacked the file on its way here. */
async function* unpack(input: Readable): AsyncGenerator<Uint8Array> {
  const chunks = input[Symbol.asyncIterator]();
  const first = await chunks.next();
  if (first.done) return;
  async function* whole(): AsyncGenerator<Uint8Array> {
    yield first.value;
    yield* chunks;
  }
  yield* first.value[0] === GZIP_MARK ? pipeline(Readable.from(whole()), createGunzip(), () => {}) : whole();
}

async function* readLines(input: Readable): AsyncGenerator<unknown> {
  let begun = false;
  try {
    for await (const line of readJsonLines(unpack(input))) {
      begun = true;
      yield line;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'Z_BUF_ERROR') throw damaged('it is cut short');
    if (error instanceof BadLine && !begun) return;
    if (error instanceof BadLine || code?.startsWith('Z_')) throw damaged(message);
    throw new SetupError(`Cannot read the backup: ${message}.`);
  }
}

const isRow = (line: unknown[], width: number): line is Row =>
  line.length === width && line.every((value) => value === null || typeof value === 'string');

/** Ends without an error only if the file is whole, so nothing read from it may be committed before then. */
async function* readBatches(lines: AsyncGenerator<unknown>): AsyncGenerator<Batch> {
  const checksum = createHash('sha256');
  let batch: Batch | undefined;
  for await (const line of lines) {
    if (Array.isArray(line)) {
      if (!batch || !isRow(line, batch.columns.length)) throw damaged("a row does not fit its table's heading");
      checksum.update(toJsonLine(line));
      if (batch.rows.push(line) < ROWS_AT_ONCE) continue;
      yield batch;
      batch = { ...batch, rows: [] };
      continue;
    }
    if (batch) yield batch;
    const end = endSchema.safeParse(line).data;
    if (end) {
      if (end.sha256 !== checksum.digest('hex')) throw damaged('its rows do not match its checksum');
      if (!(await lines.next()).done) throw damaged('there is more after its end');
      return;
    }
    const heading = headingSchema.safeParse(line).data;
    if (!heading) throw damaged('a line is neither a row nor a heading');
    batch = { ...heading, rows: [] };
  }
  throw damaged('it is cut short');
}

export async function parseBackup(input: Readable): Promise<Backup> {
  const lines = readLines(input);
  const { value: first } = await lines.next();
  const mark = markSchema.safeParse(first).data;
  if (!mark) throw new SetupError('That file is not a backup made by "carrom backup".');
  if (mark.version > FORMAT.version) {
    throw new SetupError(`This backup is from a newer release: its format is ${mark.version}. Upgrade Carrom Anytime.`);
  }
  const header = headerSchema.safeParse(first).data;
  if (!header) throw damaged('its first line is incomplete');
  return { header, batches: readBatches(lines) };
}
