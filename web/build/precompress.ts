import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';
import { filesIn } from './files.ts';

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
