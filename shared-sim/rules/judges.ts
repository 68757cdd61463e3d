import type { RuleSet } from '../types.ts';
import { judgeFreestyle } from './freestyle.ts';
import { HOUSES, judgeHouse } from './house.ts';
import { judgeIcf } from './icf.ts';
import { judgePractice } from './practice.ts';
import type { Judge } from './ruling.ts';

export const JUDGES: Readonly<Record<RuleSet, Judge>> = {
  boards: (tally) => judgeHouse(HOUSES.boards, tally),
  casual: (tally) => judgeHouse(HOUSES.casual, tally),
  club: (tally) => judgeHouse(HOUSES.club, tally),
  classic: (tally) => judgeHouse(HOUSES.classic, tally),
  freestyle: judgeFreestyle,
  icf: judgeIcf,
  practice: judgePractice,
};
