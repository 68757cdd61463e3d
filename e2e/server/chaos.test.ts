import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { query } from '../../harness/postgres.ts';
import { need } from '../../harness/programs.ts';
import { runChecks, tablesOwed } from '../../scripts/chaos/checks.ts';
import { checkContests } from '../../scripts/chaos/competitions.ts';
import { playThroughFaults } from '../../scripts/chaos/run.ts';
import { startWorld } from '../../scripts/chaos/world.ts';

const postgres = need('postgres');

describe.skipIf(!postgres)('a short chaos run', () => {
  let world;
  let run;
  beforeAll(async () => {
    world = await startWorld(postgres);
    run = await playThroughFaults(world, { seed: 1, shots: 400, faults: 7, atOnce: 12 });
  }, 400_000);
  afterAll(() => world.stop());

  test('loses nothing, through one fault of each kind', async () => {
    expect(run.refusals).toEqual([]);
    expect(run.events).toMatchObject({
      'node killed': 1,
      'database crashed': 1,
      'push service failing': 1,
      'mail server failing': 1,
    });
    expect(run.events).not.toHaveProperty('answered 500');
    // Leases and back-offs end now, rather than be waited for.
    await query(world.cluster.url, 'UPDATE mailboxes SET sending_until = NULL');
    await query(world.cluster.url, "UPDATE jobs SET run_at = now(), created_at = created_at - interval '1 minute'");
    expect(await runChecks(world, run.tables)).toEqual({
      storedOnce: [],
      auditIsClean: [],
      hashesAgree: [],
      turnsWerePushed: [],
      nothingWentUnmailed: [],
    });
  });

  test('makes each fixture once and loses none, and would have noticed otherwise', async () => {
    const { url } = world.cluster;
    expect(await checkContests(url, run.contests)).toEqual([]);
    const [{ id }] = run.contests;
    await query(url, 'DELETE FROM fixtures WHERE competition_id = $1 AND number = 1', [id]);
    expect(await checkContests(url, run.contests)).toEqual([expect.stringContaining(id)]);
  });

  test('would have noticed a lost shot, a wrong hash, a lost push and a lost mail', async () => {
    const [[table], [mailed]] = [tablesOwed('push', run.tables), tablesOwed('mail', run.tables)];
    await query(world.cluster.url, 'DELETE FROM actions WHERE match_id = $1 AND seq = 1', [table.id]);
    await query(world.cluster.url, "UPDATE matches SET hash = 'wrong' WHERE id = $1", [table.id]);
    await query(world.cluster.url, 'DELETE FROM jobs');
    table.players[table.state.turn].inbox.received.length = 0;
    mailed.players[mailed.state.turn].mail.length = 1;
    const { nothingWentUnmailed, ...others } = await runChecks(world, run.tables);
    expect(nothingWentUnmailed).toEqual([expect.stringContaining(mailed.id)]);
    for (const complaints of Object.values(others)) {
      expect(complaints).toEqual([expect.stringContaining(table.id)]);
    }
  });
});
