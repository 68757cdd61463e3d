import { Problem } from '../problems.ts';

/** Every code and message in an error and its causes, since Prisma wraps the driver's errors in several ways. */
function clues(error: unknown): string[] {
  if (typeof error !== 'object' || error === null) return [];
  const { code, originalCode, kind, message, cause, meta, errors } = error as Record<string, unknown>;
  const inner = [
    cause,
    (meta as { driverAdapterError?: unknown })?.driverAdapterError,
    ...(Array.isArray(errors) ? errors : []),
  ];
  return [code, originalCode, kind, message].filter((clue) => typeof clue === 'string').concat(inner.flatMap(clues));
}

const UNAVAILABLE = new RegExp(
  [
    '^(08...|57P0[1-3]|57014|25P03|53300|25006)$', // SQLSTATE: connection lost, shutting down, timed out, full up, read-only
    '^(P1001|P1002|P1008|P1017|P2024|P2028|P2037)$', // Prisma: unreachable, closed, or out of time
    '^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections)$', // The same, from a raw query
    '^E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)$',
    '^Connection terminated|^timeout exceeded when trying to connect|is not queryable$|^The database ',
  ].join('|'),
);

export const isUnavailable = (error: unknown): boolean => clues(error).some((clue) => UNAVAILABLE.test(clue));

export const isDiskFull = (error: unknown): boolean => clues(error).some((clue) => /^(53100|ENOSPC)$/.test(clue));

/** Another transaction got there first, by changing a row, taking a unique key or winning a deadlock. Trying again is safe. */
export const isConflict = (error: unknown): boolean =>
  error instanceof Outraced || clues(error).some((clue) => /^(23505|40P01|P2002|P2034)$/.test(clue));

const MOST_TRIES = 30;

/** Thrown when a row has changed since it was read. */
export class Outraced extends Error {}

/** Runs `attempt` again each time that a rival commits first. Every lost race is someone else's progress. */
export async function retryOnConflict<Value>(attempt: () => Promise<Value>): Promise<Value> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!isConflict(error)) throw error;
    }
  }
  throw new Problem('overloaded');
}
