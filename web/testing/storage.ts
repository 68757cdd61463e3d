import { vi } from 'vitest';

/** Gives the app a `localStorage` that holds these entries, and a new set of modules that has yet to read it. */
export function stubStorage(entries: Record<string, string> = {}): Map<string, string> {
  const held = new Map(Object.entries(entries));
  vi.resetModules();
  vi.stubGlobal('localStorage', {
    getItem: (key: string) => held.get(key) ?? null,
    setItem: (key: string, value: string) => held.set(key, value),
  });
  return held;
}
