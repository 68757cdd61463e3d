import { sealStorage } from '../core/storage/store.ts';
import { openingQuery, recallPass } from './frame-pass.ts';

/**
 * Where this page is shown. In the `app` the player is whoever the cookie says. A page that is `hosted` by another
 * app, or is one of the `demo`'s phones, is a guest: it has a token of its own and leads nowhere but to its match.
 * So is a `seat`: a tab that a link seated, in a browser whose cookie is somebody else's.
 */
type Place = 'app' | 'hosted' | 'demo' | 'seat';

const ticketInAddress = (): string | null => new URLSearchParams(location.hash.slice(1)).get('ticket');

/** What a host app put in the address to say who the player is. */
export const ticket = ticketInAddress();

function findPlace(): Place {
  if (window.frameElement?.hasAttribute('data-demo-phone')) return 'demo';
  if (ticket === null && recallPass()?.byKey) return 'seat';
  return ticket !== null || window !== window.top || recallPass() ? 'hosted' : 'app';
}

export const place = findPlace();

const hostOptions = new URLSearchParams(place === 'hosted' ? openingQuery(ticket !== null) : '');

/** A host app may choose the theme, and leave out what it has its own way of doing. */
export const hostTheme = hostOptions.get('theme');
export const hiddenByHost = hostOptions.get('hide')?.split(',') ?? [];

/** Where a back button leads. A guest page has no Home. */
export const homeHref = place === 'app' ? '/' : null;

if (place === 'demo') sealStorage();
if (ticket !== null) history.replaceState(null, '', location.pathname + location.search);
// A host that changes only the ticket in a frame's address does not make it load again.
addEventListener('hashchange', () => ticketInAddress() !== null && location.reload());
