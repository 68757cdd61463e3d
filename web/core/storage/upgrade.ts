// What earlier releases saved, in today's shapes. The store converts it as the app starts, so no other code meets it.
import type { View } from '../../../client/internal.ts';
import { endingOf } from '../../../common/ending.ts';
import { fieldsOf } from './revive.ts';

/** Values to save, by key. */
type Saves = Record<string, unknown>;
type Fields = Record<string, unknown>;

const GAME = { computerVersion: 1, guide: 'full' };
const PROFILE = { away: { until: null, daysLeft: 30 }, locale: null, sharesLocalTime: false };
const VIEW = {
  wantsOff: [],
  leaving: null,
  claimableAt: null,
  away: [],
  counted: true,
  cancellation: null,
  ending: null,
  notes: [],
  cleared: false,
};

const lacks = (value: unknown, defaults: Fields): boolean =>
  value instanceof Object && Object.keys(defaults).some((name) => !(name in value));

function inOutbox(owner: string, items: (Fields & { key: unknown })[]): Saves {
  return Object.fromEntries(items.map((item, order) => [`${owner}unsent:${item.key}`, { order, ...item }]));
}

function upgradeView(saved: unknown): Fields {
  const view = { ...VIEW, ...fieldsOf(saved) } as unknown as View;
  return { ...view, ending: view.ending ?? (view.state?.setup ? endingOf(view) : null) };
}

/** An old attempt says whether it has been sent. */
function upgradeDaily(attempts: Fields): Saves | null {
  const days = Object.entries(attempts).map(([date, attempt]) => [date, fieldsOf(attempt)] as const);
  if (!days.some(([, attempt]) => 'sent' in attempt)) return null;
  const scores = days
    .filter(([, { score, sent }]) => score && !sent)
    .map(([date, { actions }]) => ({ kind: 'score', key: `score:${date}`, date, actions }));
  const daily = Object.fromEntries(days.map(([date, { sent: _, ...attempt }]) => [date, attempt]));
  return { ...inOutbox('player:', scores), daily };
}

function upgradeWins(wins: unknown[]): Saves {
  const keyOf = ({ record }: Fields): string => `win:${fieldsOf(fieldsOf(record).setup).seed}`;
  return inOutbox(
    'player:',
    wins.map(fieldsOf).map((win) => ({ kind: 'win', key: keyOf(win), computer: 1, ...win })),
  );
}

/** What takes the place of a saved value, or null if it is as it should be. */
export function upgrade(key: string, value: unknown): Saves | null {
  const fields = fieldsOf(value);
  if (key === 'daily') return upgradeDaily(fields);
  if (key === 'unsent-wins' && Array.isArray(value)) return upgradeWins(value);
  if (key === 'profile' && lacks(value, PROFILE)) return { [key]: { ...PROFILE, ...fields } };
  if (key.startsWith('game:') && lacks(value, GAME)) return { [key]: { ...GAME, ...fields } };

  const [, owner, name, rest] = /^(player:|guest:[^:]+:)([^:]+):?(.*)/.exec(key) ?? [];
  if (name === 'match' && lacks(fields.view, VIEW)) return { [key]: { ...fields, view: upgradeView(fields.view) } };
  if (name === 'list' && Array.isArray(value) && lacks(value[0], VIEW)) return { [key]: value.map(upgradeView) };
  if (name === 'talk' && owner !== 'player:') return {};
  // It keeps its key, in case the server has it already.
  if (name === 'outbox') return inOutbox(owner, [{ ...fields, kind: 'message', key: rest }]);
  if (name !== 'queue') return null;
  const [type, matchId, seq] = rest.split(':');
  if (type === 'move') return inOutbox(owner, [{ ...fields, kind: 'move', key: rest, order: Number(seq) }]);
  const kind = 'dropped-moves';
  return inOutbox(owner, [{ kind, key: `${kind}:${matchId}`, matchId, count: fields.dropped, refusal: fields.reason }]);
}
