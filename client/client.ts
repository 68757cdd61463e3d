import type { View, WatchView } from '../api/matches/schemas.ts';
import { Caller } from './caller.ts';
import { Follower, type Following, type FollowOptions, isVisible } from './follow.ts';
import { LastingSocket } from './socket.ts';

function socketUrl({ baseUrl }: Caller, query: Record<string, string>): string {
  return `${baseUrl.replace(/^http/, 'ws')}/api/live?${new URLSearchParams(query)}`;
}

/** A browser cannot set a socket's headers, and a token must not go in a URL. */
async function ticketFor(caller: Caller): Promise<{ ticket?: string }> {
  return caller.hasToken ? { ticket: (await caller.request('POST', '/api/tickets')).ticket } : {};
}

/** Calls back with true whenever a competition should be fetched, and with false when its socket is lost. */
export function hearCompetition(
  caller: Caller,
  which: { competition: string } | { follow: string },
  listener: (hears: boolean) => void,
): LastingSocket | undefined {
  const { WebSocket } = caller;
  return (
    WebSocket &&
    new LastingSocket({
      WebSocket,
      url: async () => socketUrl(caller, 'follow' in which ? which : { ...which, ...(await ticketFor(caller)) }),
      onMessage: ({ type }) => type === 'competition' && listener(true),
      onDown: () => listener(false),
    })
  );
}

export function followMatch(caller: Caller, id: string, options: FollowOptions): Following {
  const params = { id };
  return new Follower<View>(caller, caller.WebSocket, options, {
    view: (signal) => caller.request('GET', '/api/matches/:id', { params, signal }),
    record: (after, signal) => caller.request('GET', '/api/matches/:id/record', { params, query: { after }, signal }),
    seat: {
      poll: (body, signal) => caller.request('POST', '/api/matches/:id/presence', { params, body, signal }),
      reportMismatch: (body) => caller.request('POST', '/api/matches/:id/mismatches', { params, body }),
    },
    socketUrl: async () =>
      socketUrl(caller, { match: id, ...(await ticketFor(caller)), ...(!isVisible() && { hidden: 'true' }) }),
  });
}

export function watchMatch(caller: Caller, token: string, options: FollowOptions): Following<WatchView> {
  const params = { token };
  return new Follower(caller, caller.WebSocket, options, {
    view: (signal) => caller.request('GET', '/api/watch/:token', { params, signal }),
    record: (after, signal) => caller.request('GET', '/api/watch/:token/record', { params, query: { after }, signal }),
    socketUrl: async () => socketUrl(caller, { watch: token }),
  });
}

export class Client extends Caller {
  /** Follows one of the player's matches, through lost connections and restarted servers. */
  follow(id: string, options: FollowOptions = {}): Following {
    return followMatch(this, id, options);
  }

  /** Follows a match by its watch token, with no seat. */
  watch(token: string, options: FollowOptions = {}): Following<WatchView> {
    return watchMatch(this, token, options);
  }
}
