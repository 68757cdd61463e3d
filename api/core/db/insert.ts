import { Prisma } from './generated/client.ts';
import type { Queries } from './queries.ts';

type Tables = {
  players: Prisma.PlayerCreateManyInput;
  seat_links: Prisma.SeatLinkCreateManyInput;
  seat_keys: Prisma.SeatKeyCreateManyInput;
  matches: Prisma.MatchCreateManyInput;
  seats: Prisma.SeatCreateManyInput;
};

export const columnOf = (field: string): string => field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/**
 * As `createMany`, for rows that all have the same fields. Prisma spends a third of a millisecond on each row, in which
 * nobody else is served, and has PostgreSQL prepare another statement for every count of rows.
 */
export async function insertRows<Table extends keyof Tables>(
  queries: Queries,
  table: Table,
  rows: Tables[Table][],
  { skipDuplicates = false } = {},
): Promise<void> {
  if (rows.length === 0) return;
  const fields = Object.keys(rows[0]) as (keyof Tables[Table] & string)[];
  const names = fields.map(columnOf);
  const json = JSON.stringify(
    rows.map((row) => Object.fromEntries(fields.map((field, at) => [names[at], row[field]]))),
  );
  const [into, columns] = [table, `"${names.join('", "')}"`].map(Prisma.raw);
  await queries.$executeRaw`
    INSERT INTO ${into} (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::${into}, ${json}::json)
    ${skipDuplicates ? Prisma.sql`ON CONFLICT DO NOTHING` : Prisma.empty}`;
}
