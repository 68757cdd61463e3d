// Imports point one way: web -> client -> shared-sim <- api <- cli. From api, web and client take only types.
import { posix } from 'node:path';
import { parseSync } from 'vite';

const MAY_IMPORT: Record<string, { values: string[]; types: string[]; packages: boolean }> = {
  'shared-sim': { values: [], types: [], packages: false },
  client: { values: ['shared-sim'], types: ['api'], packages: false },
  web: { values: ['shared-sim', 'client'], types: ['api'], packages: true },
  api: { values: ['shared-sim'], types: [], packages: true },
  cli: { values: ['shared-sim', 'api'], types: [], packages: true },
};

export const LAYERS = Object.keys(MAY_IMPORT);

type Import = { specifier: string; typesOnly: boolean };

function importsOf(path: string, source: string): Import[] {
  const { program, module } = parseSync(path, source);
  const statics = program.body.flatMap((node) => {
    if (!('source' in node) || !node.source) return [];
    // `import { type A }` still loads the module; only `import type` does not.
    const kind = node.type === 'ImportDeclaration' ? node.importKind : node.exportKind;
    return { specifier: node.source.value, typesOnly: kind === 'type' };
  });
  const dynamics = module.dynamicImports.map(({ moduleRequest: { start, end } }) => ({
    specifier: source.slice(start + 1, end - 1),
    typesOnly: false,
  }));
  return [...statics, ...dynamics];
}

/** The imports of a source file, named from the project's root, that point the wrong way. */
export function wrongImports(path: string, source: string): string[] {
  const [layer] = path.split('/');
  const { values, types, packages } = MAY_IMPORT[layer];
  return importsOf(path, source)
    .filter(({ specifier, typesOnly }) => {
      if (!specifier.startsWith('.')) return !packages;
      const [target] = posix.join(posix.dirname(path), specifier).split('/');
      return target !== layer && !values.includes(target) && !(typesOnly && types.includes(target));
    })
    .map(({ specifier }) => `${path} imports ${specifier}`);
}
