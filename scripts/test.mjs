import { installIfNeeded, requireSupportedNode, runTool } from './setup.mjs';

requireSupportedNode();
await installIfNeeded();
runTool('vitest', ['run', ...process.argv.slice(2)]);
