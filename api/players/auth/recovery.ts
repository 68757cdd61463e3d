// A recovery code works any number of times, until another replaces it.
import type { Queries } from '../../core/db/queries.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { digest, inFives, makeCode, parseCode } from '../../core/secrets.ts';
import type { Settings } from '../../core/settings.ts';
import { isManaged } from '../managed.ts';

const alone = (hash: string): { recoveryHash: string; nextRecoveryHashes: string[] } => ({
  recoveryHash: hash,
  nextRecoveryHashes: [],
});

async function issue(
  queries: Queries,
  settings: Settings,
  id: string,
  keep: (hash: string) => Promise<unknown>,
): Promise<string> {
  const player = await queries.player.findUniqueOrThrow({ where: { id } });
  if (isManaged(settings, player)) throw new Problem('managed_by_host');
  const code = makeCode('recovery');
  await keep(digest(code));
  return inFives(code);
}

/** Every earlier code stops at once. */
export function makeRecoveryCode(queries: Queries, settings: Settings, id: string): Promise<string> {
  return issue(queries, settings, id, (hash) =>
    queries.player.updateMany({ where: { id, deleted: false }, data: alone(hash) }),
  );
}

/** Earlier codes last until one is confirmed: the player may have saved any of them, or never have seen this one. */
export function makeNextRecoveryCode(queries: Queries, settings: Settings, id: string): Promise<string> {
  return issue(
    queries,
    settings,
    id,
    (hash) => queries.$executeRaw`
    UPDATE players
    SET next_recovery_hashes = (${hash}::text || next_recovery_hashes)[1:${limit.unconfirmedRecoveryCodes}::int]
    WHERE id = ${id}::uuid AND NOT deleted`,
  );
}

/** Makes a new code the only one. True also if it already is the present one, and false if it is neither. */
export async function confirmRecoveryCode(queries: Queries, id: string, typed: string): Promise<boolean> {
  const code = parseCode(typed, 'recovery');
  if (!code) return false;
  const hash = digest(code);
  await queries.player.updateMany({ where: { id, nextRecoveryHashes: { has: hash } }, data: alone(hash) });
  return (await queries.player.count({ where: { id, recoveryHash: hash } })) > 0;
}

/** Whose code it is. To use a new code shows that it was kept, and so confirms it. */
export async function recoverBy(queries: Queries, settings: Settings, typed: string): Promise<string | undefined> {
  const code = parseCode(typed, 'recovery');
  if (!code) return undefined;
  const hash = digest(code);
  const player = await queries.player.findFirst({
    where: { OR: [{ recoveryHash: hash }, { nextRecoveryHashes: { has: hash } }] },
  });
  if (!player) return undefined;
  // The code may be older than the setting.
  if (isManaged(settings, player)) throw new Problem('managed_by_host');
  return (await confirmRecoveryCode(queries, player.id, code)) ? player.id : undefined;
}
