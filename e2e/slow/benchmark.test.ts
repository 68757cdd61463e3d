import { expect, onTestFinished, test } from 'vitest';
import { emptyStorage } from '../../harness/storage.ts';
import { commandTrials } from '../../scripts/bench/routes/commands.ts';
import { JOURNEYS } from '../../scripts/bench/routes/journeys.ts';
import { routeTrials } from '../../scripts/bench/routes/routes.ts';
import { USUAL } from '../../scripts/bench/routes/seed.ts';
import { socketTrials } from '../../scripts/bench/routes/sockets.ts';
import { openWorld } from '../../scripts/bench/routes/world.ts';

const TINY = { ...Object.fromEntries(Object.keys(USUAL).map((name) => [name, 4])), players: 40, entrants: 8 };

test("the benchmark's case for every route, socket message and command succeeds", async () => {
  const world = await openWorld(await emptyStorage(), 1, 1, TINY);
  onTestFinished(world.stop);
  const failures = [];
  for (const { name, prepare } of [
    ...routeTrials(),
    ...(await commandTrials(emptyStorage)),
    ...socketTrials(),
    ...JOURNEYS,
  ]) {
    try {
      await (await prepare(world, 0))();
    } catch (error) {
      failures.push(`${name}: ${error.message}`);
    }
  }
  expect(failures).toEqual([]);
}, 600_000);
