import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { build, preview } from 'vite';
import { openDevice } from '../../../harness/browser.ts';

export type Site = { url: string; folder: string; close(): Promise<void> };
export type Weight = { files: number; brotli: number; gzip: number };

/** The production build of the app, in a folder of its own, on 127.0.0.1. Local games need no API. */
export async function serveApp(): Promise<Site> {
  const folder = mkdtempSync(join(tmpdir(), 'carrom-bench-'));
  const configFile = fileURLToPath(new URL('../../../web/vite.config.ts', import.meta.url));
  const config = { configFile, logLevel: 'error', build: { outDir: folder } } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0, proxy: {} } });
  return {
    url: new URL(server.resolvedUrls?.local[0] ?? '').origin,
    folder,
    async close(): Promise<void> {
      await server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Every script that a first visit to a path fetches until the element `shows` is up and the network is quiet, in bytes. */
export async function weighScripts(browser: Browser, site: Site, path: string, shows: string): Promise<Weight> {
  const { context, page } = await openDevice(browser);
  const scripts = new Set<string>();
  page.on('request', (request) => {
    const { pathname } = new URL(request.url());
    if (pathname.endsWith('.js')) scripts.add(pathname);
  });
  await page.goto(site.url + path);
  // On a slow machine the network falls quiet before the first script has asked for the next.
  await page.locator(shows).waitFor();
  await page.waitForLoadState('networkidle');
  await context.close();
  const contents = [...scripts].map((script) => readFileSync(join(site.folder, script)));
  const total = (compress: (content: Buffer) => Buffer): number =>
    contents.reduce((sum, content) => sum + compress(content).length, 0);
  return { files: scripts.size, brotli: total(brotliCompressSync), gzip: total(gzipSync) };
}
