import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { compileMessages } from './build/compile-messages.ts';
import { precompress, serviceWorker } from './build/plugins.ts';
import { splitTranslations } from './build/split-translations.ts';

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  worker: { format: 'iife' },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // One small sheet costs less than a request per screen, and keeps the order of rules fixed.
    cssCodeSplit: false,
    reportCompressedSize: false,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: {
        chunkFileNames({ facadeModuleId }) {
          // The service worker keeps only the player's language, which it knows by this name.
          if (facadeModuleId?.includes('/translations/')) return 'assets/translation-[name]-[hash].js';
          // The first script lists every other, so the ones that screens share go by their hash alone.
          return facadeModuleId ? 'assets/[name]-[hash].js' : 'assets/[hash].js';
        },
      },
      // The core and the client are pure, so a script that imports one name from an index need not get all the rest with it.
      treeshake: { moduleSideEffects: [{ test: /[\\/](shared-sim|client)[\\/]/, sideEffects: false }] },
    },
  },
  plugins: [
    compileMessages(),
    splitTranslations('app/main.tsx'),
    serviceWorker('core/service-worker/main.ts'),
    precompress(),
  ],
});
