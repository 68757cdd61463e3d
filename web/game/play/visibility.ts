import { useEffect, useState } from 'preact/hooks';

export function usePageVisible(): boolean {
  const [visible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const follow = (): void => setVisible(!document.hidden);
    follow();
    document.addEventListener('visibilitychange', follow);
    return () => document.removeEventListener('visibilitychange', follow);
  }, []);
  return visible;
}

/** A match in which nothing has happened for this long is not being played, and the screen may sleep. */
const AWAKE_MS = 3 * 60_000;

/** Keeps the screen on while `wanted`, for a few minutes from each change of `activity`. */
export function useWakeLock(wanted: boolean, activity: unknown): void {
  // The browser drops the lock whenever the page is hidden.
  const visible = usePageVisible();
  useEffect(() => {
    if (!wanted || !visible) return undefined;
    // Refused in power-saving mode and absent over plain http; play goes on regardless.
    const request = navigator.wakeLock?.request('screen').catch(() => undefined);
    const release = (): void => void request?.then((lock) => lock?.release());
    const timer = setTimeout(release, AWAKE_MS);
    return () => {
      clearTimeout(timer);
      release();
    };
  }, [wanted, visible, activity]);
}
