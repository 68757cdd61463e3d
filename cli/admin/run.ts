import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { userInfo } from 'node:os';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import type { CommandName, CommandRequest, OutputOf } from '../../api/admin/commands.ts';
import { limit } from '../../api/core/limits.ts';
import type { Settings } from '../../api/core/settings.ts';
import { SetupError } from '../../api/core/setup-error.ts';
import { runTask } from '../../api/server/control.ts';
import { createLog } from '../../api/server/log.ts';
import { printable, printableJson } from '../printable.ts';
import { loadSettings } from '../settings/load.ts';
import { DISPLAYS, sides, who } from './displays.ts';

type Given = {
  file?: string;
  base64?: string;
  json?: boolean;
  yes?: boolean;
  note?: string;
  id?: string;
  voidMatches?: boolean;
  signOut?: boolean;
};

function operatorsName(): string {
  try {
    return process.env.SUDO_USER ?? userInfo().username;
  } catch {
    // A container may run as a user that has no name.
    return `user ${process.getuid?.()}`;
  }
}

export async function ask<Name extends CommandName>(
  settings: Settings,
  name: Name,
  { note, ...input }: Given,
): Promise<OutputOf<Name>> {
  const request: CommandRequest = { name, input, note, by: operatorsName() };
  let output: unknown;
  for await (const reply of runTask(settings, createLog(settings), 'admin', request)) {
    if ('refusal' in reply) throw new SetupError(printable(reply.refusal));
    output = reply.output;
  }
  return output as OutputOf<Name>;
}

/** What is about to be done, if it cannot be undone. */
async function warningFor(
  settings: Settings,
  name: CommandName,
  { id, voidMatches, signOut }: Given,
): Promise<string | null> {
  if (name === 'void') return `This voids the match ${sides(await ask(settings, 'match', { id }))}.`;
  if (name === 'cancel') return `This cancels the competition ${who(await ask(settings, 'competition', { id }))}.`;
  if (name === 'discard-webhook') {
    return `This deletes the events that the host app has yet to take: ${(await ask(settings, 'webhook', {})).waiting}.`;
  }
  if (name === 'delete-message') return 'This deletes the message for everyone.';
  if (name === 'delete-question')
    return `This deletes the question and answer in ${sides(await ask(settings, 'match', { id }))}.`;
  if (name !== 'delete' && !voidMatches && !signOut) return null;
  const player = await ask(settings, 'player', { id });
  if (signOut) return `This signs ${who(player)} out on every device.`;
  const { unfinished } = player.matches;
  if (voidMatches) return `This voids the unfinished matches of ${who(player)}: ${unfinished}.`;
  return `This deletes ${who(player)}, who forfeits their unfinished matches: ${unfinished}.`;
}

async function confirm(warning: string): Promise<void> {
  const said = `${printable(warning)} It cannot be undone.`;
  if (!process.stdin.isTTY) throw new SetupError(`${said} Nothing was done: add --yes to go ahead.`);
  const terminal = createInterface({
    input: process.stdin,
    output: process.stderr,
    prompt: `${said}\nGo ahead? [y/N] `,
  });
  terminal.prompt();
  const [answer = ''] = await Promise.race([once(terminal, 'line'), once(terminal, 'close')]);
  terminal.close();
  if (!/^\s*y(es)?\s*$/i.test(answer)) throw new SetupError('Nothing was done.');
}

/** Its bytes, in a form that can cross to the server. */
async function readList(file: string): Promise<string> {
  const input = file === '-' ? process.stdin : createReadStream(file, { end: limit.listBytes });
  const bytes = await buffer(input).catch((error: Error) => {
    throw new SetupError(`The list could not be read: ${printable(error.message)}`);
  });
  if (bytes.length > limit.listBytes)
    throw new SetupError(`The list is larger than the ${limit.listBytes} bytes allowed.`);
  return bytes.toString('base64');
}

export async function runAdmin(name: CommandName, { json, yes, file, ...given }: Given): Promise<void> {
  const settings = loadSettings();
  if (file !== undefined) given.base64 = await readList(file);
  const warning = yes ? null : await warningFor(settings, name, given);
  if (warning) await confirm(warning);
  const output = await ask(settings, name, given);
  // Every line passes through here, so no display can let a name steer the terminal.
  console.log(
    json
      ? printableJson(output)
      : DISPLAYS[name](output as never)
          .map(printable)
          .join('\n'),
  );
}
