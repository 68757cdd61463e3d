import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';
import type { Job } from './job.ts';

/** Rewrites a module, given its JavaScript and its path from the project's root. */
export type Rewrite = (code: string, path: string) => string;

const ROOT = fileURLToPath(new URL('../../', import.meta.url)).replaceAll('\\', '/');

/** `job.ts` and the core as one plain script, which defines `Jobs`. */
export async function bundleJobs(rewrite: Rewrite = (code) => code): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: 'error',
    plugins: [{ name: 'rewrite', enforce: 'post', transform: (code, id) => rewrite(code, id.replace(ROOT, '')) }],
    build: {
      write: false,
      minify: false,
      target: 'es2020',
      lib: { entry: `${ROOT}scripts/determinism/job.ts`, name: 'Jobs', formats: ['iife'] },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

/** An expression whose value is the answers to the jobs, as JSON. */
export function expressionFor(bundle: string, jobs: Job[]): string {
  return `(() => { ${bundle}\nreturn JSON.stringify(${JSON.stringify(jobs)}.map(Jobs.answer)); })()`;
}
