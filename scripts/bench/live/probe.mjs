// Loaded into a server under measurement. On SIGUSR2 it collects all garbage and prints what is left.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

process.on('SIGUSR2', () => {
  collect({ type: 'major', execution: 'sync', flavor: 'last-resort' });
  // Freed pages go back to the system a little later.
  setTimeout(() => {
    collect();
    const { heapUsed, external, rss } = process.memoryUsage();
    console.log(`memory ${JSON.stringify({ heap: heapUsed + external, resident: rss })}`);
  }, 2000);
});
