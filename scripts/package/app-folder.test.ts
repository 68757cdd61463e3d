import { expect, test } from 'vitest';
import { productionPackages } from './app-folder.ts';

test("the server's packages include native binaries and nested versions, and no tools", () => {
  const lock = {
    '': { dependencies: { '@x/canvas': '1', client: '1' }, devDependencies: { tool: '1' } },
    'node_modules/@x/canvas': { dependencies: { old: '1' }, optionalDependencies: { gnu: '1', 'linux-musl': '1' } },
    'node_modules/@x/canvas/node_modules/old': { dependencies: { shared: '1', '@types/node': '1' } },
    'node_modules/client': {
      peerDependencies: { peer: '1', tool: '1' },
      peerDependenciesMeta: { tool: { optional: true } },
    },
    ...Object.fromEntries(
      ['gnu', 'linux-musl', 'old', 'shared', 'peer', 'tool', '@types/node'].map((name) => [`node_modules/${name}`, {}]),
    ),
  };
  expect(productionPackages(lock).sort()).toEqual(
    ['@x/canvas', '@x/canvas/node_modules/old', 'client', 'gnu', 'peer', 'shared'].map(
      (name) => `node_modules/${name}`,
    ),
  );
});
