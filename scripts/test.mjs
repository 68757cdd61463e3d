import { buildIfNeeded, installIfNeeded, requireSupportedNode, runTool } from './setup.mjs';

requireSupportedNode();
installIfNeeded();
buildIfNeeded();
runTool('vitest', ['run', ...process.argv.slice(2)]);
