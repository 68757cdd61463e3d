import type { Queries } from '../db/database.ts';
import type { ServerMessage } from './schemas.ts';

export const CHANNEL = 'carrom';

/** An aim or a call's signal, on its way from one player's socket to others. It is never stored. */
export type Relay = {
  kind: 'relay';
  matchId: string;
  fromNode: string;
  fromSeat: number;
  toSeat?: number;
  message: ServerMessage;
};

/** What nodes tell each other through LISTEN and NOTIFY. Any of it may be lost, and clients catch up from the record. */
export type News =
  | { kind: 'messages'; matchId: string; messages: ServerMessage[] }
  | { kind: 'changed'; matchId: string; rev: number }
  /** Who has the match open, or may have, is no longer the same. */
  | { kind: 'presence'; matchId: string }
  | Relay;

/** Inside a transaction, it goes out at the commit or not at all. */
export async function publish(queries: Queries, news: News): Promise<void> {
  await queries.$executeRaw`SELECT pg_notify(${CHANNEL}, ${JSON.stringify(news)})`;
}
