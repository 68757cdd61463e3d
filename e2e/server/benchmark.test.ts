import { expect, test } from 'vitest';
import { emptyStorage } from '../../harness/storage.ts';
import { commandTrials } from '../../scripts/bench/routes/commands.ts';
import { ROUTE_CASES, routeTrials } from '../../scripts/bench/routes/routes.ts';
import { socketTrials } from '../../scripts/bench/routes/sockets.ts';

const namesOf = (trials) => trials.map(({ name }) => name);

// Each list throws if something has no case, and says where to add it.
test('the benchmark has a case for every route, socket message and command', async () => {
  expect(namesOf(await commandTrials(emptyStorage))).toEqual(
    expect.arrayContaining(['carrom audit', 'carrom admin log']),
  );
  expect(namesOf(socketTrials())).toContain('socket aim');
  const routes = namesOf(routeTrials()).map((name) => name.split(' ')[0]);
  expect(Object.keys(ROUTE_CASES).filter((name) => !routes.includes(name))).toEqual([]);
});
