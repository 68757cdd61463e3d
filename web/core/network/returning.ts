/** Calls `listener` whenever the page comes back into view or the network comes back. Returns the way to stop. */
export function onReturn(listener: () => void): () => void {
  const stopper = new AbortController();
  const { signal } = stopper;
  const ifVisible = (): void => (document.hidden ? undefined : listener());
  globalThis.document?.addEventListener('visibilitychange', ifVisible, { signal });
  globalThis.addEventListener?.('pageshow', ({ persisted }) => persisted && listener(), { signal });
  globalThis.addEventListener?.('online', listener, { signal });
  return () => stopper.abort();
}

/** Calls `look` at intervals while the page is in view, and on each return to it. Returns the way to stop. */
export function keepLooking(intervalMs: number, look: () => void): () => void {
  const timer = setInterval(() => document.hidden || look(), intervalMs);
  const stop = onReturn(look);
  return () => {
    clearInterval(timer);
    stop();
  };
}
