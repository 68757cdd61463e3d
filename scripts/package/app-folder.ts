// The built server with only what it needs in order to run. The Debian package and the container both hold this.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { packageFile } from '../../api/core/package.ts';

type Needs = Record<string, string>;
type Locked = {
  version: string;
  optional?: boolean;
  dependencies?: Needs;
  optionalDependencies?: Needs;
  peerDependencies?: Needs;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
};

/** Types, source maps, and Prisma's engines for other databases and other runtimes. */
const NEVER_LOADED =
  /\.map$|\.d\.[cm]?ts$|\/runtime\/query_compiler_(small|fast_bg\.(?!postgresql\.(wasm-base64\.)?mjs$))/;
const NOT_FOR_DEBIAN = /\/@types\/|-musl$/;

const readJson = (path: string): ReturnType<typeof JSON.parse> => JSON.parse(readFileSync(packageFile(path), 'utf8'));

/** Where Node would find `name` from the package at `from`. */
function locate(packages: Record<string, Locked>, from: string, name: string): string | undefined {
  const path = join(from, 'node_modules', name);
  if (path in packages) return path;
  return from ? locate(packages, from.replace(/\/?node_modules\/(@[^/]+\/)?[^/]+$/, ''), name) : undefined;
}

/** npm's own `--omit=dev` would keep optional peers, which are Prisma's tools and TypeScript. */
export function productionPackages(packages: Record<string, Locked>): string[] {
  const paths = new Set(['']);
  for (const path of paths) {
    const { dependencies, optionalDependencies, peerDependencies = {}, peerDependenciesMeta } = packages[path];
    const peers = Object.keys(peerDependencies).filter((name) => !peerDependenciesMeta?.[name]?.optional);
    for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers]) {
      paths.add(locate(packages, path, name) ?? '');
    }
  }
  return [...paths].filter((path) => path && !NOT_FOR_DEBIAN.test(path));
}

export function writeAppFolder(folder: string): void {
  const copy = (path: string): void =>
    cpSync(packageFile(path), join(folder, path), {
      recursive: true,
      filter: (file) => !NEVER_LOADED.test(file) && relative(packageFile(path), file) !== 'node_modules',
    });

  const shipped: string[] = readJson('package.json').files;
  const forReading = ['docs', 'examples', '.env.example'];
  for (const path of ['package.json', ...shipped]) if (!forReading.includes(path)) copy(path);

  const packages: Record<string, Locked> = readJson('package-lock.json').packages;
  for (const path of productionPackages(packages)) {
    const isHere = existsSync(packageFile(path));
    // Another platform's binary.
    if (!isHere && packages[path].optional) continue;
    if (!isHere || readJson(`${path}/package.json`).version !== packages[path].version) {
      throw new Error(`${path} is not installed as package-lock.json has it. Run "npm ci".`);
    }
    copy(path);
  }
}
