import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { startDaemon } from '../../../harness/daemon.ts';
import { freePort } from '../../../harness/ports.ts';
import { scratchFolder } from '../../../harness/storage.ts';
import type { Driver } from './driver.ts';

type Preferences = Record<string, string | number | boolean>;
type Result = { context: string; type: string; result: { value: string }; exceptionDetails: { text: string } };

/** All that is not for 127.0.0.1 goes to a proxy that hangs up, so Firefox calls nobody. */
const confinedTo = (port: number): Preferences => ({
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': port,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': port,
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.manage-offline-status': false,
  'dom.ipc.processPrelaunch.enabled': false,
});

/** Over WebDriver BiDi. */
export async function launchFirefox(path: string, preferences: Preferences = {}): Promise<Driver> {
  const [profile, port] = [scratchFolder(), await freePort()];
  const proxy = createServer((socket) => socket.destroy()).unref();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const all = Object.entries({ ...confinedTo((proxy.address() as AddressInfo).port), ...preferences });
  writeFileSync(
    join(profile, 'user.js'),
    all.map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`).join(''),
  );
  const args = ['--headless', '--no-remote', '--profile', profile, '--remote-debugging-port', String(port)];
  const stop = await startDaemon(path, args, port, { HOME: profile });

  // Its port opens a moment before it takes sessions.
  let socket: WebSocket;
  do socket = new WebSocket(`ws://127.0.0.1:${port}/session`);
  while (!(await once(socket, 'open').catch((error) => (/404/.test(error.message) ? null : Promise.reject(error)))));
  let lastId = 0;
  socket.on('message', (data) => {
    const answer = JSON.parse(data.toString());
    socket.emit(`answer ${answer.id}`, answer);
  });
  async function send(method: string, params: object): Promise<Result> {
    socket.send(JSON.stringify({ id: ++lastId, method, params }));
    const [{ error, message, result }] = await once(socket, `answer ${lastId}`);
    if (error) throw new Error(`${method}: ${error}: ${message}`);
    return result;
  }

  await send('session.new', { capabilities: {} });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  await send('browsingContext.setViewport', { context, viewport: { width: 390, height: 844 } });
  return {
    goto: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    async evaluate(expression): Promise<string> {
      const outcome = await send('script.evaluate', { expression, target: { context }, awaitPromise: true });
      if (outcome.type === 'exception') throw new Error(outcome.exceptionDetails.text);
      return outcome.result.value;
    },
    perform: (actions) => send('input.performActions', { context, actions }),
    async close(): Promise<void> {
      socket.terminate();
      await stop();
      proxy.close();
    },
  };
}
