import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startDaemon } from '../../../harness/daemon.ts';
import { freePort } from '../../../harness/ports.ts';
import { scratchFolder } from '../../../harness/storage.ts';
import type { Driver } from './driver.ts';

/** WebKitGTK's own small browser, which has no headless mode, on a screen that nobody sees. */
export async function launchWebKit(driverPath: string, xvfbPath: string): Promise<Driver> {
  const screen = spawn(xvfbPath, ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x1024x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const closeScreen = (): boolean => screen.kill();
  process.once('exit', closeScreen);
  const [display] = await once(screen.stdout, 'data');
  const port = await freePort();
  const stop = await startDaemon(driverPath, ['--host=127.0.0.1', `--port=${port}`], port, {
    DISPLAY: `:${Number(display)}`,
    HOME: scratchFolder(),
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  });

  async function send<Value>(path: string, body?: object): Promise<Value> {
    const method = body ? 'POST' : 'DELETE';
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  const { sessionId } = await send<{ sessionId: string }>('', { capabilities: {} });
  return {
    goto: (url) => send(`/${sessionId}/url`, { url }),
    evaluate: (expression) => send(`/${sessionId}/execute/sync`, { script: `return ${expression}`, args: [] }),
    perform: (actions) => send(`/${sessionId}/actions`, { actions }),
    async close(): Promise<void> {
      await send(`/${sessionId}`).finally(stop);
      process.off('exit', closeScreen);
      closeScreen();
    },
  };
}
