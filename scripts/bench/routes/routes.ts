// A trial for every route in the table.
import { definitionOf, type Route } from '../../../api/core/http/route.ts';
import { ROUTES } from '../../../api/server/routes.ts';
import { openSocket } from '../../../harness/sockets.ts';
import { choicesFor, filled } from '../../../harness/things.ts';
import { SERVICE_KEY } from '../../../harness/webhook-receiver.ts';
import { COMPETITION_CASES } from './cases/competitions.ts';
import { MATCH_CASES } from './cases/matches.ts';
import { PLAYER_CASES } from './cases/players.ts';
import { type Cases, plain } from './cases/request.ts';
import { send } from './http.ts';
import type { Trial } from './trial.ts';

export const ROUTE_CASES: Cases = { ...PLAYER_CASES, ...MATCH_CASES, ...COMPETITION_CASES };

const SWITCHING_PROTOCOLS = 101;

function trialOf({ name, address, method, path, access, answers }: Route): Trial {
  // Any other method needs a case, since a plain request that is sent again may have nothing left to do.
  const prepare = ROUTE_CASES[name] ?? (method === 'get' ? plain : undefined);
  if (!prepare) throw new Error(`${address} has no case. Add ${name} to scripts/bench/routes/cases.`);
  // Of 200 and 201, it is 201 that did the work.
  const expected = Math.max(
    ...Object.keys(answers)
      .map(Number)
      .filter((status) => status < 300),
  );
  const template = path.replace(/:(\w+)/g, '{$1}');
  return {
    name: `${name} ${address}`,
    runs: ROUTE_CASES[name]?.runs,
    async prepare(world, run) {
      const { url } = world.server;
      const usual = access === 'service' ? { token: SERVICE_KEY } : world.asha;
      const { at, as = usual, query = '', body } = await prepare(world, run);
      if (expected === SWITCHING_PROTOCOLS) {
        return async () => (await openSocket(url, query, { Authorization: `Bearer ${as?.token}` })).socket.close();
      }
      const [filledPath] = filled(template, at?.map((value) => [value]) ?? (await choicesFor(world, template)));
      return async () => {
        const { status, text } = await send(method, `${url}${filledPath}?${query}`, { token: as?.token, body });
        if (status !== expected) throw new Error(`It answered ${status}, not ${expected}: ${text.slice(0, 300)}`);
      };
    },
  };
}

/** Reads come first, before the other cases have added to what was seeded. */
export function routeTrials(): Trial[] {
  const routes = Object.values(ROUTES).flat().map(definitionOf);
  return routes.toSorted((a, b) => Number(b.method === 'get') - Number(a.method === 'get')).map(trialOf);
}
