import { expect, test } from 'vitest';
import { chromiumPath } from '../harness/browser.ts';
import { useBrowser } from '../harness/venue.ts';
import { describeRun } from '../scripts/finder/report.ts';
import { find } from '../scripts/finder/run.ts';

const held = useBrowser();

test.skipIf(!chromiumPath)(
  'no screen or notification disagrees with the server, in a short run of the finder',
  async () => {
    const run = await find(held.browser, { seed: 1, steps: 40, patience: 30, out: 'data/finder', goesOn: false });
    expect(run.findings, describeRun(run)).toEqual([]);
  },
  300_000,
);
