import { type DestinationStream, type Logger, pino } from 'pino';
import type { Settings } from '../core/settings.ts';

// A log on a full disk loses its lines, and the server goes on. Pino's own stream would retry for ever.
process.stderr.on('error', () => {});

/** Only these fields: a driver's error may carry the row or the statement that it failed on. */
function describeError(error: Error & { code?: string }): object {
  return { type: error?.name, code: error?.code, message: error?.message, stack: error?.stack };
}

/** JSON lines on standard error. In a terminal only warnings show by default, so that the address stays in view. */
export function createLog({ LOG_LEVEL }: Settings, stream: DestinationStream = process.stderr): Logger {
  return pino(
    { level: LOG_LEVEL ?? (process.stderr.isTTY ? 'warn' : 'info'), serializers: { err: describeError } },
    stream,
  );
}
