// What the operator does to a competition. As with players, an act is logged only if it changed something.
import { changeCompetition } from '../competitions/change.ts';
import type { Competition, Draft } from '../competitions/competition.ts';
import { callOff } from '../competitions/organise.ts';
import type { CompetitionView } from '../competitions/schemas.ts';
import { viewOf } from '../competitions/view.ts';
import { type AdminContext, logAct } from './acts.ts';

type Altered = { competition: CompetitionView; changed: boolean };

async function alter(
  context: AdminContext,
  id: string,
  act: 'cancel' | 'retitle',
  decide: (draft: Draft) => void,
): Promise<Altered> {
  const mark = ({ name, status }: Competition): string => `"${name}" (${status})`;
  let changed = false;
  const { competition } = await changeCompetition(context, id, async (draft, transaction) => {
    const before = mark(draft.competition);
    decide(draft);
    const after = mark(draft.competition);
    changed = after !== before;
    if (changed) await logAct(transaction, context, { act, detail: `competition ${id}: ${before} to ${after}` });
  });
  return { competition: await viewOf(context, competition), changed };
}

export function cancelCompetition(context: AdminContext, id: string): Promise<Altered> {
  return alter(context, id, 'cancel', callOff);
}

export function retitle(context: AdminContext, id: string, name: string): Promise<Altered> {
  return alter(context, id, 'retitle', ({ competition }) => Object.assign(competition, { name }));
}
