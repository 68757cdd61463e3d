// PostgreSQL's answer to a write that it cannot make, as on a full disk, is to crash and recover from its log. PGlite
// swallows the crash and runs on with its memory in an unknown state, where it may hang or report a commit that never was.
import type { PGlite } from '@electric-sql/pglite';

/** How PGlite unwinds the stack after an ordinary SQL error. */
const SQL_ERROR_STATUS = 100;
/** What its loop calls after an exception. Throwing from these is the only way out of it. */
const CALLED_AFTERWARDS = ['stackRestore', '_PostgresSendReadyForQueryIfNecessary', '_pgl_pq_flush'];

/** Makes a crash fail the statement that met it, after which the instance must be thrown away. */
export function surfaceCrashes(lite: PGlite): void {
  const module = lite.Module as unknown as Record<string, () => void>;
  const step = module._PostgresMainLoopOnce;
  module._PostgresMainLoopOnce = (): void => {
    try {
      step();
    } catch (error) {
      const rethrow = (): never => {
        throw error;
      };
      if ((error as { status?: number }).status !== SQL_ERROR_STATUS) {
        for (const name of CALLED_AFTERWARDS) module[name] = rethrow;
      }
      rethrow();
    }
  };
}
