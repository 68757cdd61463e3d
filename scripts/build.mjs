import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_STAMP, generateIfNeeded, ROOT, runScript, runTool } from './setup.mjs';

// For "npm run dev", which compiles the server over the last build on every save.
const serverOnly = process.argv.includes('--server-only');

if (!serverOnly) rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
generateIfNeeded();
runTool('typescript', ['-p', 'tsconfig.build.json', '--declaration', String(!serverOnly)]);
// Each in a process of its own, so that their memory does not add up.
runScript('scripts/empty-database.mjs');

if (!serverOnly) {
  runScript('scripts/bundle.mjs');
  runTool('vite', ['build', '--config', 'web/vite.config.ts', '--logLevel', 'warn']);
  chmodSync(join(ROOT, 'dist/cli/main.js'), 0o755);
  writeFileSync(join(ROOT, BUILD_STAMP), '');
}
