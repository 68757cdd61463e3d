// Writes the Debian package in the project's root, or in the folder that is named.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile, VERSION } from '../../api/core/package.ts';
import { writeAppFolder } from './app-folder.ts';

/** All that the builds of Node's makers need, and that every Debian has. */
const BASE_LIBRARIES = /^(libc|libm|libdl|librt|libpthread|libgcc_s|libstdc\+\+)\.so/;
/** From the binary: in its makers' archive, and where a system's package puts it. */
const NODE_LICENCES = ['../../LICENSE', '../../share/doc/nodejs/copyright'];

const run = (program: string, ...args: string[]): string => execFileSync(program, args, { encoding: 'utf8' }).trim();

function stop(reason: string): never {
  console.error(reason);
  process.exit(1);
}

if (spawnSync('dpkg-deb', ['--version']).error) stop('This needs dpkg-deb, so run it on Debian or Ubuntu.');
const node = realpathSync(process.execPath);
const licence = NODE_LICENCES.map((path) => join(node, path)).find(existsSync);
const libraries = run('ldd', node).match(/\S+(?= =>)/g) ?? [];
if (!licence || !libraries.every((name) => BASE_LIBRARIES.test(name))) {
  stop(`The package carries the Node that builds it, and ${node} cannot go alone. Use one from nodejs.org.`);
}

const root = mkdtempSync(join(tmpdir(), 'carrom-deb-'));
process.once('exit', () => rmSync(root, { recursive: true }));
const [app, docs] = ['usr/lib', 'usr/share/doc'].map((parent) => join(root, parent, 'carrom-anytime'));
const copy = (from: string, to: string): void => cpSync(from, to, { recursive: true });

copy(packageFile('deploy/debian'), root);
writeAppFolder(app);
copy(node, join(app, 'node'));
copy(licence, join(docs, 'copyright.node'));
copy(packageFile('LICENSE'), join(docs, 'copyright'));
copy(packageFile('.env.example'), join(docs, 'env.example'));
copy(packageFile('docs/run'), join(docs, 'run'));

const values: Record<string, string> = {
  // To dpkg, only a ~ puts a preview before its release.
  VERSION: VERSION.replace('-', '~'),
  ARCH: run('dpkg', '--print-architecture'),
  SIZE: run('du', '-sk', root).split('\t')[0],
};
for (const path of ['control', 'postinst'].map((name) => join(root, 'DEBIAN', name))) {
  writeFileSync(
    path,
    readFileSync(path, 'utf8').replace(/@(\w+)@/g, (_, name) => values[name]),
  );
}
// Whatever the builder's umask was.
run('chmod', '-R', 'u=rwX,go=rX,g-s', root);

const deb = join(process.argv[2] ?? packageFile('.'), `carrom-anytime_${values.VERSION}_${values.ARCH}.deb`);
run('dpkg-deb', '--root-owner-group', '-Zzstd', '-z9', '--build', root, deb);
console.log(`Wrote ${deb}, with Node ${process.version}.`);
