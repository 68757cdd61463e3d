import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// By the package's own name, so that it is the same from the source, the build and an installed copy.
const require = createRequire(import.meta.url);
const manifest = require.resolve('carrom-anytime/package.json');

export const VERSION: string = require(manifest).version;

export function packageFile(path: string): string {
  return join(dirname(manifest), path);
}
