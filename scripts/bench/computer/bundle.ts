import { runInThisContext } from 'node:vm';
import { bundleScript } from '../../determinism/bundle.ts';
import type * as Portable from './portable.ts';

/** `portable.ts` and the core as one plain script, which defines `Computer`. */
export function bundleComputer(): Promise<string> {
  return bundleScript('scripts/bench/computer/portable.ts', 'Computer');
}

/** The bundle, run in this process. It is as quick as the built package, which code under a test runner is not. */
export function loadComputer(bundle: string): typeof Portable {
  return runInThisContext(`(() => { ${bundle}\nreturn Computer; })()`);
}
