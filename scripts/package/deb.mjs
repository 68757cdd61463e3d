// npm run package:deb. Plain JavaScript, so that it runs on a fresh clone.
import { buildIfNeeded, installIfNeeded, requireSupportedNode, runTool } from '../setup.mjs';

requireSupportedNode();
await installIfNeeded();
await buildIfNeeded();
runTool('tsx', ['scripts/package/write-deb.ts', ...process.argv.slice(2)]);
