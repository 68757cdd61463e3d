// What a player waits for that is no one route's answer.
import { setTimeout as sleep } from 'node:timers/promises';
import { turnPath } from '../../../api/matches/links/token.ts';
import { via } from '../../../harness/players.ts';
import { made } from '../../../harness/things.ts';
import { SERVICE_KEY } from '../../../harness/webhook-receiver.ts';
import { nextShot, pastTurn } from './cases/matches.ts';
import { call, send } from './http.ts';
import { connect, hear } from './sockets.ts';
import type { Trial } from './trial.ts';

export const JOURNEYS: Trial[] = [
  {
    name: "shoot, until the opponent's socket hears",
    async prepare(world) {
      const { asha, ben, id, server } = world;
      const { as, body } = await nextShot(world);
      const socket = await connect(world, `match=${id}`, (as === asha ? ben : asha).token);
      return async () => {
        const heard = hear(socket, ({ type }) => type === 'action');
        // If it is refused, nothing is heard.
        void send('POST', `${server.url}/api/matches/${id}/shots`, { token: as.token, body });
        await heard.finally(() => socket.close());
      };
    },
  },
  {
    name: "the list of matches, from a seat taken by an opponent's link",
    async prepare({ asha, ben, id, server }) {
      await made(asha.put(`/api/me/seat-links/${ben.id}`));
      const seatKey = new URL((await made(ben.post(`/api/matches/${id}/turn-link`))).url).hash.slice(1);
      const { token } = await call<{ token: string }>('POST', `${server.url}/api/sessions`, undefined, { seatKey });
      return () => call('GET', `${server.url}/api/matches`, token);
    },
  },
  {
    name: "a turn link's page",
    prepare: (world) => async () => {
      const { text } = await send('GET', world.server.url + turnPath(world.context, pastTurn(world)));
      if (!text.includes('/pictures/turn-')) throw new Error('The page has no picture of the turn.');
    },
  },
  {
    name: 'start a knock-out, until every entrant has a push',
    runs: 1,
    async prepare({ crowd, counts, host, push, server }) {
      // With no byes, everyone has a match to be told of.
      const entrants = crowd.slice(0, 2 ** Math.round(Math.log2(counts.entrants)));
      const inboxes = entrants.map(() => push.subscribe());
      for (const [index, entrant] of entrants.entries()) {
        await made(via(entrant, server.url).put('/api/push/subscription', inboxes[index].subscription));
      }
      const players = entrants.map(({ externalId }) => externalId);
      const { id } = await made(host.post('/api/service/competitions', { name: 'Cup', kind: 'knock-out', players }));
      return async () => {
        await call('POST', `${server.url}/api/service/competitions/${id}/start`, SERVICE_KEY);
        const signal = AbortSignal.timeout(60_000);
        while (inboxes.some(({ received }) => received.length === 0)) await sleep(5, null, { signal });
      };
    },
  },
];
