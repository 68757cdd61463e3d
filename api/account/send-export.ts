import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import { SECOND } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import type { Identity } from '../core/http/route.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { tooManyTries } from '../core/refusals.ts';
import { exportPlayer } from './export.ts';

/** The player of each export that this node is sending. */
const underWay: string[] = [];

/** Each piece takes a turn of its own, and none is made until the reader has room for it. */
async function* inTurns(context: Context, identity: Identity): AsyncGenerator<string> {
  const pieces = exportPlayer(context, identity);
  for (;;) {
    const { done, value } = await context.turns.run(`export ${identity.playerId}`, 'patient', () => pieces.next());
    if (done) return;
    yield value;
  }
}

export async function sendExport(context: Context, identity: Identity, response: Response): Promise<void> {
  const { playerId } = identity;
  if (underWay.filter((each) => each === playerId).length >= limit.exportsEach)
    throw tooManyTries(limit.unreadAnswerSeconds * SECOND).at('exportsEach');
  if (underWay.length >= limit.exportsInAll) throw new Problem('overloaded').at('exportsInAll');
  underWay.push(playerId);
  // The system holds megabytes of it, and says nothing of a slow reader's progress until a third of them have gone.
  response.setTimeout(limit.unreadExportSeconds * SECOND);
  try {
    await pipeline(inTurns(context, identity), response.attachment('carrom-anytime.json'));
  } catch (error) {
    // A reader who leaves is no fault of the server's.
    if ((error as NodeJS.ErrnoException).code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
  } finally {
    underWay.splice(underWay.indexOf(playerId), 1);
  }
}
