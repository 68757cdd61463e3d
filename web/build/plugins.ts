import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { build, type Plugin } from 'vite';
import { unreadablePushText } from '../core/text/unreadable-push.ts';

/** Every file under a folder, as sorted paths relative to it with forward slashes. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, '/'))
    .sort();
}

// Not index.html: the server writes a link's preview into it.
const COMPRESSIBLE = /\.(js|css|svg|webmanifest)$/;

/** Writes a .br and a .gz copy beside each text file, so that the server compresses nothing while it runs. */
export function precompress(): Plugin {
  return {
    name: 'precompress',
    apply: 'build',
    writeBundle: {
      order: 'post',
      sequential: true,
      handler({ dir = '' }): void {
        for (const name of filesIn(dir).filter((file) => COMPRESSIBLE.test(file))) {
          const path = join(dir, name);
          const content = readFileSync(path);
          writeFileSync(`${path}.br`, brotliCompressSync(content));
          writeFileSync(`${path}.gz`, gzipSync(content, { level: 9 }));
        }
      },
    },
  };
}

// No page shows the large pictures: they are for chat apps and for installing.
const NOT_PRECACHED = /^(sw\.js|(preview|icon-512|icon-maskable|apple-touch-icon)\.png|assets\/mp4-.*)$|\.(br|gz|map)$/;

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

/** By language. A push may come with no page open to load a translation. */
function unreadablePushes(translations: string): Record<string, typeof unreadablePushText> {
  const { title, body } = unreadablePushText;
  const translated = (existsSync(translations) ? filesIn(translations) : []).map((file) => {
    const translation = JSON.parse(new TextDecoder().decode(readFileSync(join(translations, file))));
    return [
      basename(file, '.json'),
      { title: translation['unreadablePush.title'] ?? title, body: translation['unreadablePush.body'] ?? body },
    ];
  });
  return { en: { title, body }, ...Object.fromEntries(translated) };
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
          define: {
            PRECACHE: JSON.stringify(precacheList(dir)),
            UNREADABLE_PUSHES: JSON.stringify(unreadablePushes(join(root, 'core/text/translations'))),
            'process.env.NODE_ENV': '"production"',
          },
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
