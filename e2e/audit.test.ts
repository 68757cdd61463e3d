import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { auditMatches } from '../api/matches/audit.ts';
import { playOn, shoot, startMatch, viewOf } from '../harness/players.ts';
import { carrom } from '../harness/process.ts';
import { startServer } from '../harness/server.ts';

describe('carrom audit', () => {
  let server;
  let prisma;
  beforeAll(async () => {
    server = await startServer();
    prisma = server.context.prisma;
  });
  afterAll(() => server.stop());

  async function sixShotsIn() {
    const table = await startMatch(server.url);
    await shoot(table.asha, table.id, { placement: 0, angle: 500, power: 10_000 });
    const view = await playOn(table.players, table.id, { until: ({ state }) => state.seq === 6, level: 'easy' });
    return { ...table, view };
  }
  const audit = (...flags) => carrom(['audit', ...flags], server.env);

  test('names a snapshot that differs, and --repair rebuilds it from the actions', async () => {
    const [moved, wrecked] = [await sixShotsIn(), await sixShotsIn(), await sixShotsIn()];
    await prisma.match.update({ where: { id: moved.id }, data: { state: { ...moved.view.state, boards: [1, 0] } } });
    await prisma.match.update({ where: { id: wrecked.id }, data: { state: {}, hash: '', seq: 0 } });

    const found = await audit();
    expect(found.code).toBe(1);
    for (const { id } of [moved, wrecked])
      expect(found.stdout).toContain(`Match ${id}: The snapshot differs from the state after action 6.`);
    expect(found.stdout).toContain('Matches replayed: 3. Differing: 2.');

    expect(await audit('--repair')).toMatchObject({ code: 0, stdout: expect.stringContaining('Repaired: 2.') });
    for (const { id, asha, view } of [moved, wrecked])
      expect(await viewOf(asha, id)).toEqual({ ...view, rev: view.rev + 1 });
  });

  test('names each altered or missing action, which --repair leaves alone', async () => {
    const [altered, holed, cut] = [await sixShotsIn(), await sixShotsIn(), await sixShotsIn()];
    await prisma.action.updateMany({ where: { matchId: altered.id, seq: 1 }, data: { power: 9999 } });
    await prisma.action.deleteMany({ where: { matchId: holed.id, seq: 3 } });
    await prisma.action.deleteMany({ where: { matchId: cut.id, seq: 6 } });

    const { code, stdout } = await audit('--repair');
    expect(code).toBe(1);
    expect(stdout).toMatch(new RegExp(`Match ${altered.id}: Action 1\\b.*hash`));
    expect(stdout).toContain(`Match ${holed.id}: Action 3 is missing.`);
    expect(stdout).toContain(`Match ${cut.id}: Action 6 is missing.`);
    expect(stdout).toContain('Differing: 3. Repaired: 0.');
    expect(await viewOf(cut.asha, cut.id)).toEqual(cut.view);
    await prisma.match.deleteMany();
  });

  test('reads a batch at a time, misses no match, and is not fooled by a shot that lands between its reads', async () => {
    const { id, asha } = await startMatch(server.url);
    await prisma.$executeRaw`
      INSERT INTO matches SELECT (json_populate_record(matches, json_build_object('id', gen_random_uuid(), 'code', NULL, 'invite_token', NULL))).*
      FROM matches, generate_series(1, 120) WHERE id = ${id}::uuid`;
    const batches = [];
    const watched = prisma.$extends({
      query: {
        async $queryRaw({ args, query }) {
          const [first, last] = args.values;
          if (first <= id && id <= last && first !== last) await shoot(asha, id);
          batches.push(await prisma.match.count({ where: { id: { gte: first, lte: last } } }));
          return query(args);
        },
      },
    });

    const findings = [];
    for await (const finding of auditMatches(watched, false)) findings.push(finding);
    expect(findings).toEqual(Array(121).fill(null));
    expect(Math.max(...batches)).toBe(50);
  });
});
