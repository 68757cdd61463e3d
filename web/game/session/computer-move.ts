import type { Action } from '../../../shared-sim/index.ts';
import type { Question } from './computer-worker.ts';

let worker: Worker | undefined;

function askWorker(question: Question): Promise<Action> {
  return new Promise((resolve, reject) => {
    worker ??= new Worker(new URL('./computer-worker.ts', import.meta.url), { type: 'module' });
    const asked = worker;
    const { port1, port2 } = new MessageChannel();
    asked.addEventListener('error', reject);
    port1.onmessage = ({ data }: MessageEvent<Action>): void => {
      asked.removeEventListener('error', reject);
      port1.close();
      resolve(data);
    };
    asked.postMessage(question, [port2]);
  });
}

/** `chooseAction` off the main thread, so that the board keeps moving. If no worker will run, the page does the work. */
export async function choose(...question: Question): Promise<Action> {
  try {
    return await askWorker(question);
  } catch {
    worker?.terminate();
    worker = undefined;
    const { chooseAction } = await import('./computer-on-page.ts');
    return chooseAction(...question);
  }
}
