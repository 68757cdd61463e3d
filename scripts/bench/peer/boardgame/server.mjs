// Carrom on boardgame.io, with our rules. It is spared its undo stack, its SQL log and immer's proxies.
import { Server as HttpServer } from 'node:http';
import { createRequire } from 'node:module';

const [simUrl, databaseUrl, port] = process.argv.slice(2);
const { applyAction } = await import(simUrl);
const require = createRequire(import.meta.url);
const { ActivePlayers, INVALID_MOVE } = require('boardgame.io/core');
const { original } = require('immer');

/**
 * @param {{ G: object, playerID: string }} context
 * @param {object} shot
 * @returns {unknown}
 */
function shoot({ G, playerID }, shot) {
  const result = applyAction(original(G), { type: 'shot', seat: Number(playerID), ...shot });
  return result.ok ? result.match : INVALID_MOVE;
}

const carrom = {
  name: 'carrom',
  setup: (/** @type {unknown} */ _context, /** @type {object} */ state) => state,
  moves: { shoot },
  // Our rules say whose turn it is.
  turn: { activePlayers: ActivePlayers.ALL },
  disableUndo: true,
};

// It takes no host, and would listen on every address.
const { listen } = HttpServer.prototype;
Object.assign(HttpServer.prototype, {
  listen(/** @type {number} */ on, /** @type {() => void} */ listening) {
    return Reflect.apply(listen, this, [on, '127.0.0.1', listening]);
  },
});

const db = new (require('bgio-postgres').PostgresStore)(databaseUrl, { logging: false, pool: { max: 10 } });
await require('boardgame.io/server')
  .Server({ games: [carrom], db, origins: [] })
  .run(Number(port));
process.send?.('listening');
