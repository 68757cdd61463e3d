// In order, since most browsers also claim to be the ones after them.
const BROWSERS = {
  Edge: /Edg/,
  'Samsung Internet': /Samsung/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /WebKit/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Mac: /Mac OS/,
  Linux: /Linux|CrOS/,
};

/** Enough for a player to tell their devices apart. Only our own words are kept, never the header's. */
export function deviceLabel(userAgent = ''): string {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (names) => Object.entries(names).find(([, pattern]) => pattern.test(userAgent))?.[0],
  );
  return browser && system ? `${browser} on ${system}` : (browser ?? system ?? 'Another program');
}
