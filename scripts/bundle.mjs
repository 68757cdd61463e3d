// Replaces the compiled `carrom` command with a bundle of it and its libraries. Node loads that in half the time of the
// files that it is made from, and keeps far less of it in memory.
import { posix } from 'node:path';
import { build, normalizePath } from 'vite';
import { ROOT } from './setup.mjs';

const PRISMA_COMPILER = '@prisma/client/runtime/query_compiler_fast_bg.postgresql.wasm-base64.mjs';
const WASM_FILE = 'query-compiler.wasm';

/**
 * Rewrites one passage of a library. The build fails if a new version no longer has it.
 * @param {string} file
 * @param {RegExp} passage
 * @param {string} replacement
 * @returns {import('vite').Plugin}
 */
function rewrite(file, passage, replacement) {
  let isFound = false;
  return {
    name: `rewrite ${file}`,
    transform: {
      filter: { id: `**/${file}` },
      handler(code) {
        isFound = passage.test(code);
        return code.replace(passage, replacement);
      },
    },
    renderStart() {
      if (!isFound) this.error(`${file} no longer has ${passage}. See scripts/bundle.mjs.`);
    },
  };
}

/** @type {import('vite').Plugin[]} */
const savingMemory = [
  // As base64 in a module, Prisma's compiler would be kept twice more beside the compiled copy.
  {
    name: WASM_FILE,
    async buildStart() {
      const source = Buffer.from((await import(PRISMA_COMPILER)).wasm, 'base64');
      this.emitFile({ type: 'asset', fileName: `bundle/${WASM_FILE}`, source });
    },
  },
  rewrite(
    'db/generated/internal/class.ts',
    /const \{ wasm \} = await import\(.*\s+return await decodeBase64AsWasm\(wasm\)/,
    `return new WebAssembly.Module(process.getBuiltinModule('fs').readFileSync(new URL('${WASM_FILE}', import.meta.url)))`,
  ),
  // Prisma keeps thousands of objects with a few numbers for keys. V8 gives each a long array, unless one key is huge.
  rewrite('@prisma/client/runtime/client.js', /\{\}(?=;for\([^}]*\{flags:)/, '{[2**30]:undefined}'),
  // To learn that it is not on Cloudflare, it makes Node 20 load all of `fetch`.
  rewrite('pg/lib/stream.js', /typeof Response === 'function'/, 'false'),
];

/**
 * Our own modules find files from where they were compiled to, as they do when they are not bundled.
 * @type {import('vite').Plugin}
 */
const compiledAddresses = {
  name: 'compiled-addresses',
  transform: {
    filter: { code: 'import.meta.url', id: { include: /\.ts$/, exclude: /\/(node_modules|generated)\// } },
    handler: (code, id) =>
      code.replaceAll(
        'import.meta.url',
        `new URL('../../${posix.relative(normalizePath(ROOT), id)}', import.meta.url).href`,
      ),
  },
};

await build({
  configFile: false,
  root: ROOT,
  logLevel: 'warn',
  publicDir: false,
  plugins: [compiledAddresses, ...savingMemory],
  // These find files of their own beside their code.
  ssr: { noExternal: true, external: ['@electric-sql/pglite', '@napi-rs/canvas'] },
  build: {
    ssr: 'cli/main.ts',
    ssrEmitAssets: true,
    outDir: 'dist/cli',
    emptyOutDir: false,
    target: 'node20',
    license: { fileName: 'bundle/LICENSES.md' },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: {
        chunkFileNames: 'bundle/[name]-[hash].js',
        comments: false,
        // Names and lines stay, for stack traces. One letter beyond ASCII would double a file's size in memory.
        minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
      },
    },
  },
});
