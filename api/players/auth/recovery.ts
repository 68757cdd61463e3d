// A recovery code works any number of times, until another replaces it.
import type { Queries } from '../../core/db/queries.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { digest, inFives, makeCode, parseCode } from '../../core/secrets.ts';
import type { Settings } from '../../core/settings.ts';
import { isManaged } from '../managed.ts';
import type { NewRecoveryCode } from '../schemas.ts';

const alone = (hash: string): { recoveryHash: string; nextRecoveryHashes: string[] } => ({
  recoveryHash: hash,
  nextRecoveryHashes: [],
});

async function draw(queries: Queries, settings: Settings, id: string): Promise<NewRecoveryCode> {
  const player = await queries.player.findUniqueOrThrow({ where: { id } });
  if (isManaged(settings, player)) throw new Problem('managed_by_host');
  return { code: makeCode('recovery'), replaces: player.recoveryHash !== null || player.nextRecoveryHashes.length > 0 };
}

/** Every earlier code stops at once. */
export async function makeRecoveryCode(queries: Queries, settings: Settings, id: string): Promise<string> {
  const { code } = await draw(queries, settings, id);
  await queries.player.updateMany({ where: { id, deleted: false }, data: alone(digest(code)) });
  return inFives(code);
}

/** Earlier codes last until one is confirmed: the player may have saved any of them, or never have seen this one. */
export async function makeNextRecoveryCode(queries: Queries, settings: Settings, id: string): Promise<NewRecoveryCode> {
  const { code, replaces } = await draw(queries, settings, id);
  await queries.$executeRaw`
    UPDATE players
    SET next_recovery_hashes = (${digest(code)}::text || next_recovery_hashes)[1:${limit.unconfirmedRecoveryCodes}::int]
    WHERE id = ${id}::uuid AND NOT deleted`;
  return { code: inFives(code), replaces };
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
