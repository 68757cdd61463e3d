import type { Request } from 'express';
import type { Context } from '../core/context.ts';
import { addressOf } from '../core/http/rate-limits.ts';
import { Problem } from '../core/problems.ts';

/** Every way for a stranger to become a player comes through here. */
export async function admitNewPlayer(request: Request, { settings, rates }: Context): Promise<void> {
  if (!settings.OPEN_SIGN_UP) throw new Problem('sign_up_closed');
  await rates.count('newPlayers', addressOf(request));
}
