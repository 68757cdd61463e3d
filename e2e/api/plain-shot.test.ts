// A plain shot has a statement of its own, which must store just what the general one would.
import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { CHANNEL, publish } from '../../api/core/db/broadcast.ts';
import { beginChange, effectsOf, joinEffects } from '../../api/matches/change.ts';
import { play } from '../../api/matches/play.ts';
import { writeAny } from '../../api/matches/save/any-changes.ts';
import { writePlainShot } from '../../api/matches/save/plain-shot.ts';
import { loadMatch } from '../../api/matches/store.ts';
import { subscribe, useWorld } from '../../harness/anytime.ts';
import { bothShoot, MISS, signUp, startMatch } from '../../harness/players.ts';
import { clusterUrl, embeddedStorage } from '../../harness/storage.ts';
import { chooseAction } from '../../shared-sim/index.ts';

const MOVES = 24;

describe.for(['embedded', 'PostgreSQL'])('on the %s database', (kind) => {
  const world = useWorld(kind === 'embedded' ? embeddedStorage() : {});
  // So that the jobs stay as they were written.
  beforeAll(() => world.server.worker.stop());

  async function start({ seats = 2, ...options }) {
    const players = await Promise.all(
      Array.from({ length: seats }, (_, seat) => signUp(world.server.url, `Player ${seat}`)),
    );
    for (const player of players) await subscribe(player, world.push);
    const [host, ...guests] = players;
    const { id, inviteToken } = (await host.post('/api/matches', { seats, ...options }).expect(201)).body;
    for (const guest of guests) await guest.post(`/api/invites/${inviteToken}/accept`).expect(200);
    if (seats === 4) await host.post(`/api/matches/${id}/start`).expect(200);
    return id;
  }

  const rowsOf = async (queries, id) => ({
    match: await queries.match.findUnique({
      where: { id },
      include: { seats: { orderBy: { seat: 'asc' } }, actions: { orderBy: { seq: 'asc' } } },
    }),
    jobs: await queries.job.findMany({ omit: { id: true }, orderBy: [{ createdAt: 'asc' }, { sessionId: 'asc' }] }),
  });

  /** Writes it in a transaction that is then given up. */
  const wouldStore = (prisma, save) =>
    new Promise((resolve, reject) => {
      let stored;
      prisma
        .$transaction(async (transaction) => {
          stored = { saved: await writeAny(transaction, [save]), rows: await rowsOf(transaction, save.edit.match.id) };
          throw new Error('Given up.');
        })
        .catch((error) => (stored ? resolve(stored) : reject(error)));
    });

  test
    .skipIf(kind === 'PostgreSQL' && !clusterUrl)
    .for([{}, { turnDays: 1 }, { pace: 'live' }, { rules: 'icf', autoPlace: true }, { seats: 4 }])(
    'with %o, both statements store the same',
    async (options) => {
      const { context } = world.server;
      const { prisma } = context;
      const id = await start(options);
      await prisma.seat.updateMany({ where: { matchId: id }, data: { opened: true } });
      const queued = new Set();
      for (let count = 0; count < MOVES; count++) {
        const change = beginChange(context, await loadMatch(prisma, id));
        if (change.match.state.result) break;
        if (count % 2) change.seatUse = randomUUID();
        play(change, chooseAction(change.match.state, count % 3 ? 'easy' : 'hard', count));
        const save = { edit: change, ...joinEffects(effectsOf(context, change)) };
        const expected = await wouldStore(prisma, save);
        const saved = await writePlainShot(prisma, save);
        if (saved) {
          expect(expected).toMatchObject({ saved });
          expect(await rowsOf(prisma, id)).toEqual(expected.rows);
          queued.add(saved[0].queued);
        } else {
          await writeAny(prisma, [save]);
        }
      }
      // Some shots passed the turn, and some kept it.
      expect(queued).toEqual(new Set([true, false]));
    },
  );

  test.skipIf(kind === 'PostgreSQL' && !clusterUrl)(
    'a shot that is outraced stores nothing, and tells nobody',
    async () => {
      const { context, database } = world.server;
      const table = await startMatch(world.server.url);
      await bothShoot(table);
      const heard = [];
      await database.listen(
        CHANNEL,
        (payload) => heard.push(JSON.parse(payload)),
        () => {},
      );
      const before = await loadMatch(context.prisma, table.id);
      const shoot = (power) => {
        const edit = beginChange(context, before);
        play(edit, { type: 'shot', seat: 0, ...MISS, power });
        return writePlainShot(context.prisma, { edit, ...joinEffects(effectsOf(context, edit)) });
      };
      expect(await shoot(1)).toHaveLength(1);
      const stored = await rowsOf(context.prisma, table.id);
      expect(await shoot(2)).toEqual([]);
      expect(await rowsOf(context.prisma, table.id)).toEqual(stored);
      // They come in order, so this one is the last.
      await publish(context.prisma, { kind: 'presence', matchId: table.id });
      await expect.poll(() => heard.at(-1)?.kind).toBe('presence');
      const told = heard.flatMap(({ messages = [] }) => messages).filter(({ seq }) => seq === 3);
      expect(told).toMatchObject([{ type: 'action', action: { power: 1 } }]);
    },
  );
});
