import { AxeBuilder } from '@axe-core/playwright';
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { need } from './programs.ts';

/** Undefined where Chromium is missing: `describe.skipIf(!chromiumPath)`. */
export const chromiumPath = need('chromium');

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-proxy-server',
  '--mute-audio',
];

/** A name for 127.0.0.1 that a browser does not trust, for seeing the app as it is over plain http. */
export const INSECURE_HOST = 'carrom.test';

/** No other name resolves, so neither a page nor the browser itself can leave this machine. */
const LOCAL_ONLY = `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`;

const FEATURES_OFF = [
  // Every window would load two pages for an address bar that nobody sees.
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup',
  // Every device would start a second renderer that it never uses.
  'SpareRendererForSitePerProcess',
  // These use the network.
  'WebRtcHideLocalIpsWithMdns,MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate,NetworkTimeServiceQuerying',
  'AimEnabled,LensOverlay,PreconnectToSearch,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable',
  // This list replaces Playwright's own, so it repeats what Playwright relies on.
  'AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,DestroyProfileOnBrowserClose',
  'PaintHolding,ThirdPartyStoragePartitioning',
];

export function launchBrowser(extraArgs: string[] = [], executablePath = chromiumPath): Promise<Browser> {
  return chromium.launch({
    executablePath,
    args: [...QUIET, LOCAL_ONLY, `--disable-features=${FEATURES_OFF.join(',')}`, ...extraArgs],
  });
}

const touch = { isMobile: true, hasTouch: true };

export const DEVICES = {
  smallPhone: { viewport: { width: 320, height: 568 }, ...touch },
  phone: { viewport: { width: 390, height: 844 }, ...touch },
  landscape: { viewport: { width: 844, height: 390 }, ...touch },
  tablet: { viewport: { width: 820, height: 1180 }, ...touch },
  desktop: { viewport: { width: 1280, height: 800 } },
} satisfies Record<string, BrowserContextOptions>;

export type Device = {
  context: BrowserContext;
  page: Page;
  /** Uncaught errors and breaches of the content security policy, from every page of this device. Expect it empty. */
  problems: string[];
};

const problemsIn = new WeakMap<Browser, string[][]>();

/** Closes every device of a browser, and returns the problems of all that were opened since this was last called. */
export async function closeDevices(browser: Browser): Promise<string[]> {
  await Promise.all(browser.contexts().map((context) => context.close()));
  return problemsIn.get(browser)?.splice(0).flat() ?? [];
}

/** A device with storage and cookies of its own. Its service worker is off unless `serviceWorkers: 'allow'` is given. */
export async function openDevice(
  browser: Browser,
  kind: keyof typeof DEVICES = 'phone',
  options: BrowserContextOptions = {},
): Promise<Device> {
  const context = await browser.newContext({ ...DEVICES[kind], serviceWorkers: 'block', ...options });
  context.setDefaultTimeout(30_000);
  const problems: string[] = [];
  problemsIn.set(browser, [...(problemsIn.get(browser) ?? []), problems]);
  context.on('weberror', (failure) => problems.push(failure.error().stack ?? failure.error().message));
  context.on('console', (message) => {
    if (/Content.Security.Policy/i.test(message.text())) problems.push(message.text());
  });
  return { context, page: await context.newPage(), problems };
}

/** Starts every page of a device with these preferences, such as `{ hintSeen: true, style: 'midnight' }`. */
export async function setPreferences(context: BrowserContext, values: Record<string, string | boolean>): Promise<void> {
  await context.addInitScript((chosen) => {
    if (location.protocol === 'about:') return;
    for (const [name, value] of Object.entries(chosen)) {
      localStorage.setItem(`carrom:preference:${name}`, JSON.stringify({ version: 1, value }));
    }
  }, values);
}

/** What axe finds wrong with the page as it stands, a line each. `rules` runs only those, which is much quicker. */
export async function accessibilityFaults(page: Page, rules?: string[]): Promise<string[]> {
  // Legacy mode runs in the page itself, rather than opening a second one each time.
  const axe = new AxeBuilder({ page }).setLegacyMode();
  const { violations } = await (rules
    ? axe.options({ resultTypes: ['violations'] }).withRules(rules)
    : axe.options({ resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } })
  ).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

/** How many pixels wider than its window the page is. */
export function sidewaysOverflow(page: Page): Promise<number> {
  const width = page.viewportSize()?.width ?? 0;
  return page.evaluate((allowed) => Math.max(0, document.documentElement.scrollWidth - allowed), width);
}
