import { buildIfNeeded, requireSupportedNode } from './setup.mjs';

requireSupportedNode();
await buildIfNeeded();

// In this process, so that signals reach the server.
process.argv.splice(2, 0, 'serve');
await import(new URL('../dist/cli/main.js', import.meta.url).href);
