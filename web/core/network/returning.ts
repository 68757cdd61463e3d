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
