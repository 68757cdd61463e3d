import { Client } from '../../../client/internal.ts';
import { language } from '../text/messages.ts';

type Hooks = {
  everyRequest?(): RequestInit;
  /** Hears the code of each 401 and 403, whichever screen asked. */
  onRefusal?(code: string): void;
};

/**
 * Every client of the app is made here. A player is watching, so a wait of more than a moment is reported instead of
 * slept, and errors come in the language on screen, which need not be the browser's.
 */
export function appClient(token: string | null | undefined, { everyRequest, onRefusal }: Hooks = {}): Client {
  return new Client({
    token,
    retries: 2,
    longestWaitSeconds: 3,
    async fetch(address, request) {
      const common = everyRequest?.();
      const headers = { ...common?.headers, ...request?.headers, 'Accept-Language': language() };
      const response = await fetch(address, { ...request, ...common, headers });
      if (onRefusal && [401, 403].includes(response.status)) onRefusal((await response.clone().json()).code);
      return response;
    },
  });
}
