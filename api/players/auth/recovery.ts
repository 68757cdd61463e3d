// A recovery code works any number of times, until another replaces it.
import type { Queries } from '../../core/db/queries.ts';
import { Problem } from '../../core/problems.ts';
import { digest, inFives, makeCode, parseCode } from '../../core/secrets.ts';
import type { Settings } from '../../core/settings.ts';
import { isManaged } from '../managed.ts';

type Hashes = { recoveryHash?: string; nextRecoveryHash: string | null };

const alone = (hash: string): Hashes => ({ recoveryHash: hash, nextRecoveryHash: null });
const either = (hash: string): { OR: Partial<Hashes>[] } => ({
  OR: [{ recoveryHash: hash }, { nextRecoveryHash: hash }],
});

async function issue(
  queries: Queries,
  settings: Settings,
  id: string,
  keep: (hash: string) => Hashes,
): Promise<string> {
  const player = await queries.player.findUniqueOrThrow({ where: { id } });
  if (isManaged(settings, player)) throw new Problem('managed_by_host');
  const code = makeCode('recovery');
  await queries.player.updateMany({ where: { id, deleted: false }, data: keep(digest(code)) });
  return inFives(code);
}

/** Every earlier code stops at once. */
export function makeRecoveryCode(queries: Queries, settings: Settings, playerId: string): Promise<string> {
  return issue(queries, settings, playerId, alone);
}

/** The present code lasts until this one is confirmed, so an answer that is lost on its way locks nobody out. */
export function makeNextRecoveryCode(queries: Queries, settings: Settings, playerId: string): Promise<string> {
  return issue(queries, settings, playerId, (hash) => ({ nextRecoveryHash: hash }));
}

/** Makes the next code the only one. True also if it already is the present one, and false if it is neither. */
export async function confirmRecoveryCode(queries: Queries, id: string, typed: string): Promise<boolean> {
  const code = parseCode(typed, 'recovery');
  if (!code) return false;
  const hash = digest(code);
  await queries.player.updateMany({ where: { id, nextRecoveryHash: hash }, data: alone(hash) });
  return (await queries.player.count({ where: { id, recoveryHash: hash } })) > 0;
}

/** Whose code it is. To use the next code shows that it was kept, and so confirms it. */
export async function recoverBy(queries: Queries, settings: Settings, typed: string): Promise<string | undefined> {
  const code = parseCode(typed, 'recovery');
  const player = code && (await queries.player.findFirst({ where: either(digest(code)) }));
  if (!player) return undefined;
  // The code may be older than the setting.
  if (isManaged(settings, player)) throw new Problem('managed_by_host');
  return (await confirmRecoveryCode(queries, player.id, code)) ? player.id : undefined;
}
