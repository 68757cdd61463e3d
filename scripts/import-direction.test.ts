import { describe, expect, test } from 'vitest';
import {
  featuresKnownToMatches,
  importsOf,
  LAYERS,
  loopsIn,
  pastTheCoresEntries,
  readImports,
  wrongWay,
} from './import-direction.ts';

const IMPORTS = Object.fromEntries(LAYERS.map((layer) => [layer, readImports(layer)]));

test.for(LAYERS)('every import in %s points the right way', (layer) => {
  expect(IMPORTS[layer].length).toBeGreaterThan(0);
  expect(wrongWay(IMPORTS[layer])).toEqual([]);
});

test.for(LAYERS)('no files or folders in %s import each other in a loop', (layer) => {
  expect(loopsIn(IMPORTS[layer])).toEqual([]);
});

test.for(LAYERS)("%s imports only the core's entry files", (layer) => {
  expect(pastTheCoresEntries(IMPORTS[layer])).toEqual([]);
});

test('matches imports none of the features that take its events', () => {
  expect(featuresKnownToMatches(IMPORTS.api)).toEqual([]);
});

test.for([
  ['shared-sim/a.ts', "import { z } from 'zod';"],
  ['shared-sim/a.ts', "import type { View } from '../api/matches/schemas.ts';"],
  ['web/a/b.ts', "import { limit } from '../../api/limits.ts';"],
  ['web/a.ts', "import { type View } from '../api/matches/schemas.ts';"],
  ['web/a.ts', "await import('../api/core/limits.ts');"],
  ['client/a.ts', "export * from '../api/core/limits.ts';"],
  ['api/a.ts', "import { text } from '../web/core/text/shell.ts';"],
])('%s may not say: %s', ([path, source]) => {
  expect(wrongWay(importsOf(path, source))).toHaveLength(1);
});

describe('what is found', () => {
  const among = (files) => Object.entries(files).flatMap(([path, source]) => importsOf(`api/${path}`, source));
  const loops = (files) => loopsIn(among(files)).map(({ members }) => members.join(' '));

  test('a loop of files, however each import is written', () => {
    const files = {
      'x/a.ts': "import type { B } from './b.ts';",
      'x/b.ts': "export { c } from './c.ts';",
      'x/c.ts': "const d = () => import('./d.ts');",
      'x/d.ts': "type A = import('./a.ts').A; import './e.ts';",
    };
    expect(loops(files)).toEqual(['api/x/a.ts api/x/b.ts api/x/c.ts api/x/d.ts']);
  });

  test('a loop of folders at any depth, though no file is in one', () => {
    const files = {
      'x/p/a.ts': "import '../q/b.ts';",
      'x/q/c.ts': "import '../r/s/d.ts';",
      'x/r/e.ts': "import '../p/f.ts';",
    };
    expect(loops(files)).toEqual(['api/x/p api/x/q api/x/r']);
  });

  test('a loop between a folder and a file beside it', () => {
    expect(loops({ 'a.ts': "import './x/b.ts';", 'x/c.ts': "import '../a.ts';" })).toEqual(['api/a.ts api/x']);
  });

  test('no loop where one file stands above a folder and another below it', () => {
    expect(loops({ 'a.ts': "import './x/b.ts'; import './c.ts';", 'x/b.ts': "import '../c.ts';" })).toEqual([]);
  });

  test("an import of the core's insides, even of a type", () => {
    const source = "import '../shared-sim/index.ts'; import type { A } from '../shared-sim/engine/table.ts';";
    expect(pastTheCoresEntries(among({ 'a.ts': source }))).toEqual(['api/a.ts imports shared-sim/engine/table.ts']);
  });

  test('a feature that matches imports, even one that is new', () => {
    const source = "import '../core/a.ts'; import './b.ts'; import type { C } from '../leagues/c.ts';";
    expect(featuresKnownToMatches(among({ 'matches/a.ts': source }))).toEqual([
      'api/matches/a.ts imports api/leagues/c.ts',
    ]);
  });
});
