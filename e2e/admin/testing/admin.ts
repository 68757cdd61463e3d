import type { CommandName, OutputOf } from '../../../api/admin/commands.ts';
import { runTask } from '../../../api/server/control.ts';
import type { TestServer } from '../../../harness/server.ts';

/** A command's work, reached as `carrom admin` reaches it, without the cost of a process. It rejects with a refusal. */
export async function admin<Name extends CommandName>(
  { context }: TestServer,
  name: Name,
  input: object = {},
): Promise<OutputOf<Name>> {
  const request = { name, input: { limit: 20, days: 7, ...input }, by: 'tester' };
  let output: unknown;
  for await (const reply of runTask(context.settings, context.log, 'admin', request)) {
    if ('refusal' in reply) throw new Error(reply.refusal);
    output = reply.output;
  }
  return output as OutputOf<Name>;
}
