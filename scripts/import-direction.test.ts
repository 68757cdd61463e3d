import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LAYERS, wrongImports } from './import-direction.ts';

test.for(LAYERS)('every import in %s points the right way', (layer) => {
  const sources = readdirSync(layer, { recursive: true })
    .map((name) => `${layer}/${name}`.replaceAll('\\', '/'))
    .filter((path) => /\.tsx?$/.test(path) && !/\.test\.|\/testing\//.test(path));
  expect(sources.length).toBeGreaterThan(0);
  expect(sources.flatMap((path) => wrongImports(path, readFileSync(path, 'utf8')))).toEqual([]);
});

test.for([
  ['shared-sim/a.ts', "import { z } from 'zod';"],
  ['shared-sim/a.ts', "import type { View } from '../api/matches/schemas.ts';"],
  ['web/a/b.ts', "import { limit } from '../../api/limits.ts';"],
  ['web/a.ts', "import { type View } from '../api/matches/schemas.ts';"],
  ['web/a.ts', "await import('../api/limits.ts');"],
  ['client/a.ts', "export * from '../api/limits.ts';"],
  ['api/a.ts', "import { text } from '../web/text/shell.ts';"],
])('%s may not say: %s', ([path, source]) => {
  expect(wrongImports(path, source)).toHaveLength(1);
});
