// Remakes the app's icons and its link preview from the board as the app draws it.
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { launchBrowser } from '../harness/browser.ts';

/** Where the system cuts its own shape out of an icon, the corners stay square. */
const ICONS = [
  { file: 'icon-192.png', side: 192, corners: '22%' },
  { file: 'icon-512.png', side: 512, corners: '22%' },
  { file: 'icon-maskable.png', side: 512, corners: '0' },
  { file: 'apple-touch-icon.png', side: 180, corners: '0' },
];

const inWeb = (path: string): string => fileURLToPath(new URL(`../web/${path}`, import.meta.url));

const server = await createServer({ configFile: inWeb('vite.config.ts'), server: { host: '127.0.0.1', port: 0 } });
const browser = await launchBrowser();
try {
  await server.listen();
  const page = await browser.newPage({ viewport: { width: 1200, height: 1200 } });
  await page.goto(`${server.resolvedUrls?.local[0]}build/artwork.html`);
  for (const { file, side, corners } of ICONS) {
    await page.addStyleTag({ content: `:root { --side: ${side}px; --corners: ${corners} }` });
    await page.locator('#icon').screenshot({ path: inWeb(`public/${file}`), omitBackground: true });
  }
  await page.locator('#badge').screenshot({ path: inWeb('public/badge.png'), omitBackground: true });
  await page.locator('#preview').screenshot({ path: inWeb('public/preview.png') });
} finally {
  await browser.close();
  await server.close();
}
