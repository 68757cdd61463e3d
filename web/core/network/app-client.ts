import { Client } from '../../../client/internal.ts';
import { language } from '../text/messages.ts';

/**
 * Every client of the app is made here. A player is watching, so a wait of more than a moment is reported instead of
 * slept, and errors come in the language on screen, which need not be the browser's.
 */
export function appClient(token: string | null | undefined, everyRequest = (): RequestInit => ({})): Client {
  return new Client({
    token,
    retries: 2,
    longestWaitSeconds: 3,
    fetch(address, request) {
      const common = everyRequest();
      const headers = { ...common.headers, ...request?.headers, 'Accept-Language': language() };
      return fetch(address, { ...request, ...common, headers });
    },
  });
}
