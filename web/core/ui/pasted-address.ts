/**
 * A link copied from a right-to-left chat brings direction marks with it, and no address of ours has any. One that was
 * cut or altered may have a broken % escape, which would throw in the router before a screen could say so.
 */
export function repairAddress(): void {
  const repaired = location.pathname.replace(/(%[\da-f]{2})+|%/gi, (escaped) => {
    // Read as a query, which undoes percent-encoding and never throws.
    const [letters] = new URLSearchParams(escaped).keys();
    return /^[\p{Cf}\s]+$/u.test(letters) ? '' : encodeURIComponent(letters);
  });
  if (repaired !== location.pathname)
    history.replaceState(history.state, '', repaired + location.search + location.hash);
}
