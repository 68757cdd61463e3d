import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import express from 'express';
import type { Page } from 'playwright-core';
import { build } from 'vite';
import { settled } from '../table.ts';
import type { Seating } from './main.ts';

export type TablePage = { url: string; close(): void };

/** Builds the page and serves it on 127.0.0.1, under a content security policy as strict as the app's. */
export async function serveTablePage(): Promise<TablePage> {
  const outDir = mkdtempSync(join(tmpdir(), 'carrom-table-'));
  await build({
    configFile: false,
    logLevel: 'error',
    root: fileURLToPath(new URL('.', import.meta.url)),
    oxc: { jsx: { runtime: 'automatic', importSource: 'preact', development: false } },
    build: { outDir, modulePreload: false, reportCompressedSize: false },
  });
  const server = express()
    .use(express.static(outDir, { setHeaders: (to) => to.setHeader('Content-Security-Policy', "default-src 'self'") }))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close() {
      server.close();
      server.closeAllConnections();
      rmSync(outDir, { recursive: true });
    },
  };
}

/** Lays a fresh table on a page that is already open. */
export async function seatAt(page: Page, seating: Seating): Promise<void> {
  await page.evaluate((chosen) => sitDown(chosen), seating);
  await settled(page, 0);
}
