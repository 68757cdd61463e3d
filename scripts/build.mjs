import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_STAMP, ROOT, runTool } from './setup.mjs';

rmSync(join(ROOT, 'dist'), { recursive: true, force: true });

// Generating the client needs no schema engine. Naming any existing file stops Prisma from downloading one.
runTool('prisma', ['generate', '--no-hints'], {
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  CHECKPOINT_DISABLE: '1',
});
runTool('typescript', ['-p', 'tsconfig.build.json']);
runTool('vite', ['build', '--config', 'web/vite.config.ts', '--logLevel', 'warn']);

chmodSync(join(ROOT, 'dist/cli/main.js'), 0o755);
writeFileSync(join(ROOT, BUILD_STAMP), '');
