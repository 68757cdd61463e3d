import { effect, type Signal, signal } from '@preact/signals';
import { fieldsOf } from './revive.ts';
import { upgrade } from './upgrade.ts';

const PREFIX = 'carrom:';

/** A value whose key starts with this outlasts a reload, but not its tab, and no other tab sees it. */
export const THIS_TAB = 'tab:';

const areaOf = (key: string): Storage => (key.startsWith(THIS_TAB) ? sessionStorage : localStorage);

/** Why the last write failed, or null if it did not. */
export const storageProblem = signal<'full' | 'unavailable' | null>(null);

/** What could not be written, so that it lasts at least as long as the page. */
const unsaved = new Map<string, string>();
let isSealed = false;
/** The browser tells a tab only of other tabs' changes. These also hear when this one changes many values at once. */
const watchers = new Set<(key: string) => void>();

/** How one kind of value is kept in `localStorage`, as `{ version, value }`. */
export type StoredFormat<T> = {
  key: string;
  version: number;
  /** Makes a sound value from whatever was found: an older version's, damaged data, or `undefined`. */
  revive: (value: unknown, version: number) => T;
};

export function load<T>({ key, version, revive }: StoredFormat<T>): T {
  try {
    const found = JSON.parse(unsaved.get(key) ?? areaOf(key).getItem(PREFIX + key) ?? '{}');
    return revive(found.value, found.version ?? version);
  } catch {
    return revive(undefined, version);
  }
}

/** Never throws: a failure shows in `storageProblem`. */
export function save<T>(
  { key, version }: { key: string; version: number; revive?: StoredFormat<T>['revive'] },
  value: T,
): void {
  const text = JSON.stringify({ version, value });
  if (isSealed) return void unsaved.set(key, text);
  try {
    areaOf(key).setItem(PREFIX + key, text);
    unsaved.delete(key);
    if (unsaved.size === 0) storageProblem.value = null;
  } catch (error) {
    unsaved.set(key, text);
    storageProblem.value = (error as Error).name === 'QuotaExceededError' ? 'full' : 'unavailable';
  }
}

function onStorageEvent(concerns: (key: string) => boolean, listener: () => void): () => void {
  const stopper = new AbortController();
  const options = { signal: stopper.signal };
  const hear = (key: string): void => (concerns(key) ? listener() : undefined);
  watchers.add(hear);
  stopper.signal.onabort = () => watchers.delete(hear);
  globalThis.addEventListener?.('storage', ({ key }) => hear(key ?? ''), options);
  // A page that the Back button brings out of the browser's cache has heard of nothing while it was there.
  globalThis.addEventListener?.('pageshow', ({ persisted }) => persisted && listener(), options);
  return () => stopper.abort();
}

/** Calls `listener` when another tab may have written this value. Returns the way to stop. */
function onSavedElsewhere({ key }: { key: string }, listener: () => void): () => void {
  return onStorageEvent((changed) => changed === PREFIX + key, listener);
}

/** A signal that is saved whenever it is set, and follows the app's other tabs. */
export function storedSignal<T>(format: StoredFormat<T>): Signal<T> {
  let inStorage = load(format);
  const state = signal(inStorage);
  effect(() => {
    if (state.value === inStorage) return;
    inStorage = state.value;
    save(format, inStorage);
  });
  onSavedElsewhere(format, () => {
    inStorage = load(format);
    state.value = inStorage;
  });
  return state;
}

/** The key of every value that starts with `prefix`. Never throws. */
export function keysUnder(prefix: string): string[] {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(areaOf(prefix))) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Storage that cannot be read has no keys to add.
  }
  return [...keys].filter((key) => key.startsWith(prefix));
}

function announce(keys: string[]): void {
  for (const key of keys) for (const hear of watchers) hear(PREFIX + key);
}

/** Any value, with its version. */
const loadRaw = (key: string): { version: number; value: unknown } =>
  load({ key, version: 1, revive: (value, version) => ({ version, value }) });

/** Removes every value whose key starts with one of `prefixes`, and returns them for `saveAll`. Never throws. */
export function removeAll(prefixes: string[]): Record<string, unknown> {
  const keys = prefixes.flatMap(keysUnder);
  const removed = Object.fromEntries(keys.map((key) => [key, loadRaw(key)]));
  for (const key of keys) remove(key);
  announce(keys);
  return removed;
}

export function saveAll(removed: Record<string, unknown>): void {
  for (const [key, each] of Object.entries(removed)) {
    const { version, value } = fieldsOf(each);
    save({ key, version: Number(version) }, value);
  }
  announce(Object.keys(removed));
}

/** Never throws. */
export function remove(key: string): void {
  unsaved.delete(key);
  try {
    if (!isSealed) areaOf(key).removeItem(PREFIX + key);
  } catch {
    // Storage that cannot be reached holds nothing to remove.
  }
}

/** Calls `listener` when another tab may have changed a value under `prefix`. Returns the way to stop. */
export function onChangedElsewhere(prefix: string, listener: () => void): () => void {
  return onStorageEvent((key) => key.startsWith(PREFIX + prefix), listener);
}

/** From now on this page reads the device's storage but leaves it as it is: what it saves goes when it closes. */
export function sealStorage(): void {
  isSealed = true;
}

// At every start, since a tab that still ran the earlier release may have saved more.
for (const key of keysUnder('')) {
  const { version, value } = loadRaw(key);
  const saves = version === 1 && value ? upgrade(key, value) : null;
  if (!saves) continue;
  const others = Object.entries(saves).filter(([other]) => other !== key);
  for (const [other, upgraded] of others) save({ key: other, version }, upgraded);
  // With no room for the new, the old stays for the next start.
  if (others.some(([other]) => unsaved.has(other))) continue;
  if (key in saves) save({ key, version }, saves[key]);
  else remove(key);
}
