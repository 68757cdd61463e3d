import { expect, test } from 'vitest';
import { replay, simulate, UNIT } from '../../shared-sim/index.ts';
import { goldenRecord, replayFile } from './testing/run.ts';

const record = goldenRecord('icf');
const units = (steps) => Number((steps / UNIT).toFixed(2));

test('the picture has each piece where it stopped, and the striker’s path from its baseline', async () => {
  const { match } = replay({ ...record, actions: record.actions.slice(0, 3) });
  const shot = record.actions[3];
  const { pieces, striker } = simulate(match.pieces, shot.seat, shot);
  const { code, output } = await replayFile(record, { svg: 4 });

  expect(code).toBe(0);
  for (const { x, y } of pieces) expect(output).toContain(`<circle cx="${units(x)}" cy="${units(-y)}" r="15.5"`);
  const path = `"252.6,${-shot.placement / 100} .+ ${units(striker.x)},${units(-striker.y)}"`;
  expect(output).toMatch(new RegExp(`<polyline points=${path}`));
});

test('a name stays text in it', async () => {
  const { output } = await replayFile({ ...record, meta: { players: ['</title><script>"&\0\uFFFF'] } }, { svg: 1 });
  expect(output).toContain('<title>Shot 1, board 1: &lt;/title&gt;&lt;script&gt;&quot;&amp;��</title>');
  expect(output).not.toContain('<script');
});

test.each([
  [{ svg: 0 }, 'There is no shot 0: the record has 911 actions.'],
  [{ svg: 912 }, 'There is no shot 912: the record has 911 actions.'],
  [{ svg: 10 }, 'Action 10 is a pass, not a shot. --shots lists them.'],
  [{ svg: 1, shots: true }, '--svg prints only the picture, so it cannot go with --shots.'],
])('%o draws nothing and says why', async (options, line) => {
  expect(await replayFile(record, options)).toEqual({ code: 1, output: '', errors: [line] });
});

test('a record that was altered later on draws nothing', async () => {
  const actions = [record.actions[0], { ...record.actions[1], hash: '0' }];
  expect(await replayFile({ ...record, actions }, { svg: 1 })).toMatchObject({ code: 1, output: '' });
});
