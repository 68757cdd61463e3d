// What has been typed or chosen and not yet sent. It outlasts leaving the screen, a reload and a change of language.
import { signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { countOf, fieldsOf } from '../core/storage/revive.ts';
import { keysUnder, load, onChangedElsewhere, remove, save, THIS_TAB } from '../core/storage/store.ts';
import { recallPass } from './frame-pass.ts';
import { signedIn } from './identity.ts';
import { place } from './place.ts';
import { PLAYER_DATA } from './player-data.ts';

const KEPT_MS = 30 * 86_400_000;
const PLAYERS = `${PLAYER_DATA}draft:`;
const NOBODYS = `${THIS_TAB}draft:`;

const changes = signal(0);
onChangedElsewhere(PLAYERS, () => changes.value++);

const read = (key: string): Record<string, unknown> => load({ key, version: 1, revive: fieldsOf });

for (const key of keysUnder(PLAYERS)) if (countOf(read(key).savedAt) < Date.now() - KEPT_MS) remove(key);

/**
 * Where a draft may be, the writer's own place first. A player's go with the rest of their data. A guest page is never
 * told of a sign-out, so its drafts last only as long as the tab, as do those of someone who has yet to give a name.
 */
function keysOf(name: string): string[] {
  if (place !== 'app') return [`${NOBODYS}${recallPass()?.player.id}:${name}`];
  const player = signedIn.value?.player;
  return player ? [`${PLAYERS}${player.id}:${name}`, NOBODYS + name] : [NOBODYS + name];
}

/** Like `useState`, but every caller that gives this name shares the value, and it is saved. `drop` it once it is sent. */
export function useDraft<T>(name: string, blank: T): [value: T, set: (value: T) => void, drop: () => void] {
  void changes.value;
  const found = keysOf(name).find((key) => typeof read(key).value === typeof blank);
  const kept = found ? (read(found).value as T) : blank;
  function set(value: T): void {
    const keys = keysOf(name);
    if (JSON.stringify(value) !== JSON.stringify(blank))
      save({ key: keys.shift() as string, version: 1 }, { value, savedAt: Date.now() });
    for (const key of keys) remove(key);
    changes.value++;
  }
  return [useMemo(() => kept, [JSON.stringify(kept)]), set, () => set(blank)];
}
