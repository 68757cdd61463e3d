// Imports point one way: web -> client -> shared-sim <- api <- cli. From api, web and client take only types.
// What both web and api need, beyond the game itself, is in common.
// `npm run imports -- [FOLDER...]` lists those that do not, and every loop.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseSync, Visitor } from 'vite';

const MAY_IMPORT: Record<string, { values: string[]; types: string[]; packages: boolean }> = {
  'shared-sim': { values: [], types: [], packages: false },
  client: { values: ['shared-sim'], types: ['api'], packages: false },
  common: { values: ['shared-sim'], types: [], packages: true },
  web: { values: ['shared-sim', 'client', 'common'], types: ['api'], packages: true },
  api: { values: ['shared-sim', 'common'], types: [], packages: true },
  cli: { values: ['shared-sim', 'common', 'api'], types: [], packages: true },
};

export const LAYERS = Object.keys(MAY_IMPORT);

const CORE_ENTRIES = ['shared-sim/index.ts', 'shared-sim/internal.ts'];

/** The only folders of api that a match knows. The rest take its events. */
const BELOW_MATCHES = ['core', 'players'];

/** Paths are from the project's root. `to` is null for a package. */
export type Import = { from: string; to: string | null; specifier: string; typesOnly: boolean };

export function importsOf(from: string, source: string): Import[] {
  const found: Import[] = [];
  const note = (node: object | null, typesOnly: boolean): void => {
    if (!node || !('value' in node)) return;
    const specifier = String(node.value);
    const to = specifier.startsWith('.') ? posix.join(posix.dirname(from), specifier) : null;
    found.push({ from, to, specifier, typesOnly });
  };
  new Visitor({
    // `import { type A }` still loads the module; only `import type` does not.
    ImportDeclaration: (node) => note(node.source, node.importKind === 'type'),
    ExportNamedDeclaration: (node) => note(node.source, node.exportKind === 'type'),
    ExportAllDeclaration: (node) => note(node.source, node.exportKind === 'type'),
    ImportExpression: (node) => note(node.source, false),
    TSImportType: (node) => note(node.source, true),
  }).visit(parseSync(from, source).program);
  return found;
}

/** Of the source in a folder, leaving out tests and Prisma's generated client. */
export function readImports(folder: string): Import[] {
  return readdirSync(folder, { recursive: true })
    .map((name) => `${folder}/${name}`.replaceAll('\\', '/'))
    .filter((path) => /\.tsx?$/.test(path) && !/\.test\.|\/(testing|generated)\//.test(path))
    .flatMap((path) => importsOf(path, readFileSync(path, 'utf8')));
}

const describe = ({ from, to, specifier }: Import): string => `${from} imports ${to ?? specifier}`;

export function wrongWay(imports: Import[]): string[] {
  return imports
    .filter(({ from, to, typesOnly }) => {
      const [layer] = from.split('/');
      const { values, types, packages } = MAY_IMPORT[layer];
      if (!to) return !packages;
      const [target] = to.split('/');
      return target !== layer && !values.includes(target) && !(typesOnly && types.includes(target));
    })
    .map(describe);
}

export function pastTheCoresEntries(imports: Import[]): string[] {
  return imports
    .filter(
      ({ from, to }) => to?.startsWith('shared-sim/') && !CORE_ENTRIES.includes(to) && !from.startsWith('shared-sim/'),
    )
    .map(describe);
}

export function featuresKnownToMatches(imports: Import[]): string[] {
  return imports
    .filter(({ from, to }) => {
      const folder = /^api\/([^/]+)\//.exec(to ?? '')?.[1];
      return from.startsWith('api/matches/') && folder && folder !== 'matches' && !BELOW_MATCHES.includes(folder);
    })
    .map(describe);
}

/** An import joins two neighbours in one folder, each a file or a whole folder: where its two paths part. */
function neighbours(from: string, to: string): [string, string] {
  const [a, b] = [from.split('/'), to.split('/')];
  const depth = a.findIndex((name, index) => name !== b[index]) + 1;
  return [a.slice(0, depth).join('/'), b.slice(0, depth).join('/')];
}

/** Each group of neighbours that lead back to each other, with the imports among them. Any loop of files is in one. */
export function loopsIn(imports: Import[]): { members: string[]; imports: string[] }[] {
  const arrows = imports.flatMap((each) => (each.to ? { ends: neighbours(each.from, each.to), each } : []));
  const next = new Map<string, Set<string>>();
  for (const { ends } of arrows) next.set(ends[0], (next.get(ends[0]) ?? new Set<string>()).add(ends[1]));

  function reachedFrom(start: string): Set<string> {
    const reached = new Set(next.get(start));
    for (const name of reached) for (const further of next.get(name) ?? []) reached.add(further);
    return reached;
  }
  const reach = new Map([...next.keys()].map((name) => [name, reachedFrom(name)]));

  return [...reach].flatMap(([name, reached]) => {
    const members = [...reached].filter((other) => reach.get(other)?.has(name)).sort();
    if (members[0] !== name) return [];
    const among = arrows.filter(({ ends }) => ends.every((end) => members.includes(end)));
    return { members, imports: among.map(({ each }) => describe(each)).sort() };
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folders = process.argv.length > 2 ? process.argv.slice(2) : LAYERS;
  const imports = folders.flatMap(readImports);
  const faults = [
    ...[wrongWay, pastTheCoresEntries, featuresKnownToMatches].flatMap((rule) => rule(imports)),
    ...loopsIn(imports).map((loop) => [`A loop among ${loop.members.join(', ')}:`, ...loop.imports].join('\n  ')),
  ];
  console.log(faults.join('\n') || 'Every import points the right way.');
  process.exitCode = faults.length > 0 ? 1 : 0;
}
