// The log of what the operator has done. An entry commits with its act, or neither does.
import { randomUUID } from 'node:crypto';
import type { Queries } from '../core/db/queries.ts';
import type { MatchContext } from '../matches/change.ts';

/** `by` is who is acting, and `note` is their reason. */
export type AdminContext = MatchContext & { by: string; note?: string };

export type Act =
  | 'recover'
  | 'rename'
  | 'unlist'
  | 'relist'
  | 'suspend'
  | 'unsuspend'
  | 'delete'
  | 'delete-message'
  | 'delete-question'
  | 'void'
  | 'cancel'
  | 'retitle'
  | 'organise'
  | 'enter'
  | 'links'
  | 'reissue'
  | 'pair'
  | 'start'
  | 'withdraw'
  | 'reinstate'
  | 'substitute'
  | 'late'
  | 'close'
  | 'resume-webhook'
  | 'discard-webhook';

export type LoggedAct = {
  at: string;
  by: string;
  act: string;
  playerId: string | null;
  matchId: string | null;
  detail: string | null;
  note: string | null;
};

export async function logAct(
  transaction: Queries,
  { clock, by, note }: AdminContext,
  entry: { act: Act; playerId?: string; matchId?: string; detail?: string },
): Promise<void> {
  await transaction.operatorAct.create({ data: { id: randomUUID(), at: clock(), by, note, ...entry } });
}

/** The newest first. */
export async function listActs(queries: Queries, take: number, playerId?: string): Promise<LoggedAct[]> {
  const rows = await queries.operatorAct.findMany({
    where: { playerId },
    omit: { id: true },
    orderBy: { at: 'desc' },
    take,
  });
  return rows.map((row) => ({ ...row, at: row.at.toISOString() }));
}
