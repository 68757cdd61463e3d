// Some tables have mail in place of push.
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError } from '../../client/index.ts';
import { codeIn, type MailServer } from '../../harness/mail-server.ts';
import { PATIENT, type Player, type Table } from './table.ts';

/** Whoever waits longer for a code gives up, though it must still come. */
const CODE_WAIT_MS = 5000;

async function confirmAddress(player: Player, smtp: MailServer): Promise<boolean> {
  const address = `${player.id}@inbox.test`;
  const { client } = player;
  player.mail = smtp.inbox(address);
  await client.request('PUT', '/api/me/email', { body: { address }, retries: PATIENT }).catch(unless('rate_limited'));
  for (let waited = 0; player.mail.length === 0 && waited < CODE_WAIT_MS; waited += 50) await sleep(50);
  if (player.mail.length === 0) return false;
  const body = { code: codeIn(player.mail[0]) };
  // A request that is repeated finds its code used.
  await client.request('PUT', '/api/me/email/confirmation', { body, retries: PATIENT }).catch(unless('code_not_found'));
  return (await client.request('GET', '/api/me/email', { retries: PATIENT })).address === address;
}

const unless =
  (code: string) =>
  (error: unknown): void => {
    if (!(error instanceof ApiError && error.code === code)) throw error;
  };

export async function turnOnMail(table: Table, smtp: MailServer): Promise<void> {
  table.byMail = (await Promise.all(table.players.map((player) => confirmAddress(player, smtp)))).every(Boolean);
}
