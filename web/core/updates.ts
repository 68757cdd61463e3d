// A new version installs in the background, and replaces the running one only at a moment when that costs nothing.
import type { ToWorker } from './service-worker/messages.ts';
import { storageProblem } from './storage/store.ts';
import { language } from './text/messages.ts';

/** Absent over plain http, where the app works all the same, though not offline. */
const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;

const TRY_AGAIN_MS = 1500;

let registration: ServiceWorkerRegistration | undefined;
/** A newer version has taken over, and this page still runs the old one. */
let outdated = false;

/** Home, with nothing half done and nothing that is held only in memory. */
function isAtRest(): boolean {
  const typing = [...document.querySelectorAll('input')].some(({ type, value }) => type === 'text' && value !== '');
  return location.pathname === '/' && !typing && !document.querySelector('dialog[open]') && !storageProblem.peek();
}

function askToTakeOver(worker: ServiceWorker, urgent: boolean): void {
  worker.postMessage({ type: 'take-over', urgent } satisfies ToWorker);
}

export function updateIfAtRest(): void {
  if (!isAtRest()) return;
  if (outdated) location.reload();
  else if (registration?.waiting && registration.active) askToTakeOver(registration.waiting, false);
}

function lookForUpdate(): void {
  if (document.hidden) return;
  registration?.update().catch(() => {});
  updateIfAtRest();
}

/** A screen may have failed to load because its version is gone. The player is between screens, so nothing is lost. */
function reloadIfReplaced(): void {
  if (outdated) location.reload();
  else if (!workers?.controller && !storageProblem.peek()) void updateNow();
}

/**
 * A change of network breaks off whatever was loading, and tells the page nothing. A page that is itself a reload is
 * left to the player, so that this cannot loop. Returns the way to stop.
 */
export function reloadOnceReachable(): (() => void) | undefined {
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (arrival?.type === 'reload' || storageProblem.peek()) return undefined;
  const stopper = new AbortController();
  const timer = setInterval(async () => {
    const answer = await fetch('/healthz', { signal: stopper.signal }).catch(() => null);
    if (answer?.ok) location.reload();
  }, TRY_AGAIN_MS);
  return () => {
    clearInterval(timer);
    stopper.abort();
  };
}

export async function installServiceWorker(): Promise<void> {
  addEventListener('vite:preloadError', reloadIfReplaced);
  if (!workers) return;
  let controlled = workers.controller !== null;
  workers.addEventListener('controllerchange', () => {
    outdated = controlled;
    controlled = true;
    updateIfAtRest();
  });
  document.addEventListener('visibilitychange', lookForUpdate);

  // The address tells the worker which language to keep for offline play, in this version and the next.
  const address = language() === 'en' ? '/sw.js' : `/sw.js?lang=${language()}`;
  registration = await workers.register(address).catch(() => undefined);
  const watchInstalling = (): void => registration?.installing?.addEventListener('statechange', updateIfAtRest);
  registration?.addEventListener('updatefound', watchInstalling);
  watchInstalling();
  updateIfAtRest();
}

/** Resolves once the worker is in none of these states. */
async function leave(worker: ServiceWorker, ...states: ServiceWorkerState[]): Promise<void> {
  while (states.includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener('statechange', resolve, { once: true }));
  }
}

async function activateNewest(current: ServiceWorkerRegistration): Promise<boolean> {
  await current.update().catch(() => {});
  if (current.installing) await leave(current.installing, 'installing');
  const { waiting } = current;
  if (!waiting) return outdated;
  askToTakeOver(waiting, true);
  await leave(waiting, 'installed', 'activating');
  return true;
}

/** With no service worker, the page is old if the server's no longer names the script that is running. */
async function serverHasNewer(): Promise<boolean> {
  const running = document.querySelector('script[type=module]')?.getAttribute('src') ?? '';
  const response = await fetch('/', { cache: 'no-store' });
  return response.ok && !(await response.text()).includes(running);
}

/** Reloads into the newest version, whatever is on screen. False if there is none to be had. */
export async function updateNow(): Promise<boolean> {
  const finding = workers?.controller ? workers.ready.then(activateNewest) : serverHasNewer();
  const found = await finding.catch(() => false);
  if (found) location.reload();
  return found;
}
