import { parentPort, workerData } from 'node:worker_threads';
import { faultInWin } from './check-win.ts';

parentPort?.postMessage(faultInWin(workerData));
