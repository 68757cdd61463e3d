// Changes to many matches at once, which share their statements and their commit.
import { isConflict } from '../core/db/errors.ts';
import type { Queries } from '../core/db/queries.ts';
import { restAfter } from '../core/fair/rest.ts';
import { beginChange, type Change, changeMatch, effectsOf, isEmpty, joinEffects, type MatchContext } from './change.ts';
import { saveMatches } from './save/save.ts';
import { runWrites } from './shared-writes.ts';
import { loadMatches } from './store.ts';

/** Few enough that one transaction holds nobody up for long, even on the embedded database's single session. */
const AT_ONCE = 20;

/** As `writeChange` does for one. No two may be of the same match. Each listener writes for all before the next does. */
export async function writeChanges(context: MatchContext, changes: Change[], transaction: Queries): Promise<void> {
  if (changes.length === 0) return;
  const effects = changes.map((change) => [{ writes: change.writes }, ...effectsOf(context, change)]);
  const saves = changes.map((edit, index) => ({ edit, ...joinEffects(effects[index]) }));
  await saveMatches(transaction, saves);
  for (const stage of effects[0].keys()) {
    await runWrites(
      transaction,
      effects.flatMap((own) => own[stage].writes ?? []),
    );
  }
}

type Decide<Value> = (change: Change) => Value;

async function changeTogether<Value>(context: MatchContext, ids: string[], decide: Decide<Value>): Promise<Value[]> {
  const begun = (await loadMatches(context.prisma, ids)).map((match) => beginChange(context, match));
  const values = begun.map(decide);
  const changes = begun.filter((change) => !isEmpty(change));
  if (changes.length === 0) return values;
  await context.prisma.$transaction((transaction) => writeChanges(context, changes, transaction));
  context.wakeWorker();
  for (const { action } of changes.flatMap(({ actions }) => actions))
    context.metrics.actions.inc({ type: action.type });
  return values;
}

/** As `changeMatch` for each. A batch that loses a race is done one at a time. */
export async function changeMatches<Value>(
  context: MatchContext,
  ids: string[],
  decide: Decide<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  for (let start = 0; start < ids.length; start += AT_ONCE) {
    const [some, began] = [ids.slice(start, start + AT_ONCE), performance.now()];
    try {
      values.push(...(await changeTogether(context, some, decide)));
    } catch (error) {
      if (!isConflict(error)) throw error;
      for (const id of some) values.push((await changeMatch(context, id, decide)).value);
    }
    // Players need the embedded database's one session too.
    if (!context.settings.DATABASE_URL && start + AT_ONCE < ids.length) await restAfter(began);
  }
  return values;
}
