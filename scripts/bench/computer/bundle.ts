import { fileURLToPath } from 'node:url';
import { runInThisContext } from 'node:vm';
import { build, type Rolldown } from 'vite';
import type * as Portable from './portable.ts';

/** `portable.ts` and the core as one plain script, which defines `Computer`. */
export async function bundleComputer(): Promise<string> {
  const entry = fileURLToPath(new URL('portable.ts', import.meta.url));
  const [{ output }] = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    build: { write: false, target: 'es2020', lib: { entry, name: 'Computer', formats: ['iife'] } },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

/** The bundle, run in this process. It is as quick as the built package, which code under a test runner is not. */
export function loadComputer(bundle: string): typeof Portable {
  return runInThisContext(`(() => { ${bundle}\nreturn Computer; })()`);
}
