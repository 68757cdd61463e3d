import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';
import type { Job } from './job.ts';

/** Rewrites a module, given its JavaScript and its path from the project's root. */
export type Rewrite = (code: string, path: string) => string;

const ROOT = fileURLToPath(new URL('../../', import.meta.url)).replaceAll('\\', '/');

/** A module, by its path from the project's root, as one plain script that puts its exports in a variable. */
export async function bundleScript(entry: string, name: string, rewrite: Rewrite = (code) => code): Promise<string> {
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
      lib: { entry: ROOT + entry, name, formats: ['iife'] },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

export function bundleJobs(rewrite?: Rewrite): Promise<string> {
  return bundleScript('scripts/determinism/job.ts', 'Jobs', rewrite);
}

/** An expression whose value is the answers to the jobs, as JSON. */
export function expressionFor(bundle: string, jobs: Job[]): string {
  return `(() => { ${bundle}\nreturn JSON.stringify(${JSON.stringify(jobs)}.map(Jobs.answer)); })()`;
}
