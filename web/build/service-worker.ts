import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Plugin } from 'vite';
import { filesIn } from './files.ts';

// No page shows the large pictures: they are for chat apps and for installing.
const NOT_PRECACHED = /^(sw\.js|(preview|icon-512|icon-maskable|apple-touch-icon)\.png)$|\.(br|gz|map)$/;

type PrecacheEntry = { url: string; revision: string | null };

/** A file under assets/ has its content's hash in its name, and so needs no revision. */
function precacheList(folder: string): PrecacheEntry[] {
  const revision = (name: string): string =>
    createHash('sha256')
      .update(readFileSync(join(folder, name)))
      .digest('hex')
      .slice(0, 16);
  return filesIn(folder)
    .filter((name) => !NOT_PRECACHED.test(name))
    .map((name) => ({ url: `/${name}`, revision: name.startsWith('assets/') ? null : revision(name) }));
}

/** Once the app is written, builds `entry` into the classic script /sw.js with the app's files as `PRECACHE`. */
export function serviceWorker(entry: string): Plugin {
  let root = '';
  return {
    name: 'service-worker',
    apply: 'build',
    configResolved(config): void {
      root = config.root;
    },
    writeBundle: {
      sequential: true,
      async handler({ dir = '' }): Promise<void> {
        await build({
          configFile: false,
          root,
          publicDir: false,
          logLevel: 'warn',
          define: { PRECACHE: JSON.stringify(precacheList(dir)), 'process.env.NODE_ENV': '"production"' },
          build: {
            outDir: dir,
            emptyOutDir: false,
            rolldownOptions: { input: join(root, entry), output: { format: 'iife', entryFileNames: 'sw.js' } },
          },
        });
      },
    },
  };
}
