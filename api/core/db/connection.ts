import type { Socket } from 'node:net';
import type pg from 'pg';
import type { Logger } from 'pino';

/** What the two kinds of database each provide. Everything above this is the same for both. */
export type Connection = {
  embedded: boolean;
  /** Which database it is, for a person. It has no password in it. */
  description: string;
  /** Embedded: it was made just now, with its tables. */
  isNew?: boolean;
  pool: pg.Pool;
  /** `onResume` says that listening has started again after a break, in which notifications were lost. */
  listen(channel: string, onPayload: (payload: string) => void, onResume: () => void): Promise<void>;
  /** Throws as a write would, if there is no room for one. */
  requireRoom(): Promise<void>;
  /** Embedded: how much could be written to its disk before it would have too little. */
  spareBytes?(): number;
  /** Embedded: makes it read-only while its disk is full, so that no write can crash it and take the reads with it. */
  watchDisk?(): Promise<void>;
  /** No other process can open an embedded database, so this one answers for it on a socket in `DATA_DIR`. */
  answerWith?(answer: (socket: Socket) => void): void;
  close(): Promise<void>;
};

/** A connection that breaks fails its query and is replaced. Unheard, its error event would also end the process. */
export function survivePoolErrors(pool: pg.Pool, log: Logger): void {
  pool.on('connect', (client) => client.on('error', () => {}));
  pool.on('error', (error) => log.warn({ error: error.message }, 'an idle database connection failed'));
}
