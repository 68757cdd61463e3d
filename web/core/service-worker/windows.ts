import type { ToPage } from './messages.ts';

declare const self: ServiceWorkerGlobalScope;

/** Pages that the server answers itself. Every other address is the app's. */
export const SERVER_PATHS = [/^\/api(\/|$)/, /^\/(healthz|readyz|metrics|preview\.png|pictures\/)/];

/** The app's own windows, the most recently used first. */
export async function appWindows(): Promise<WindowClient[]> {
  const windows = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  return windows.filter(
    ({ frameType, url }) => frameType !== 'nested' && !SERVER_PATHS.some((path) => path.test(new URL(url).pathname)),
  );
}

export function tell(window: WindowClient, message: ToPage): void {
  window.postMessage(message);
}

/** Shows an address in a window that is already open if there is one, and otherwise in a new one. */
export async function openInApp(address: string): Promise<void> {
  const url = new URL(address, self.location.origin);
  const windows = url.origin === self.location.origin ? await appWindows() : [];
  const chosen = windows.find((window) => window.url === url.href) ?? windows[0];
  if (!chosen) return void (await self.clients.openWindow(url));
  // The page changes screen by itself, which is quicker than loading again and works with no network.
  tell(chosen, { type: 'open', path: url.pathname + url.search });
  await chosen.focus();
}
