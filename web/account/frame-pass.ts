// A ticket works once, so a hosted page keeps what it got for it, to outlive a reload. So does a tab that a link seated.
import type { SignedIn } from '../../client/internal.ts';

type Pass = SignedIn & { byKey?: true };

/** Frames in one tab share `sessionStorage`, so the key holds the frame's name, which is its own and outlives a reload. */
const keyFor = (what: string): string => `carrom:pass:${window.name}:${what}`;

function nameFrame(): void {
  window.name ||= crypto.getRandomValues(new Uint32Array(2)).join('-');
}

/** The pass that this frame has used for the match in its address. */
export function recallPass(): Pass | null {
  const matchId = /^\/m\/([^/]+)/.exec(location.pathname)?.[1];
  try {
    return matchId ? JSON.parse(sessionStorage.getItem(keyFor(matchId)) ?? 'null') : null;
  } catch {
    return null;
  }
}

/** Null forgets it. */
export function keepPass(matchId: string, pass: Pass | null): void {
  nameFrame();
  try {
    sessionStorage.setItem(keyFor(matchId), JSON.stringify(pass));
  } catch {
    // Where frames are given no storage, a reload needs a new ticket.
  }
}

/** The query that a host app opened this frame with. The frame's later addresses lack it, and it must outlive a reload. */
export function openingQuery(isOpening: boolean): string {
  nameFrame();
  try {
    if (isOpening) sessionStorage.setItem(keyFor('query'), location.search);
    return sessionStorage.getItem(keyFor('query')) ?? location.search;
  } catch {
    return location.search;
  }
}
