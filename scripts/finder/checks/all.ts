import * as board from './board.ts';
import type { Check } from './check.ts';
import { rematch, result, resultSeen } from './ending.ts';
import * as home from './home.ts';
import * as pushes from './pushes.ts';
import * as standing from './standing.ts';
import * as unsent from './unsent.ts';

export const SCREEN_CHECKS = {
  ...{ ...board, ...home, ...standing, ...unsent },
  ...{ result, resultSeen, rematch },
} satisfies Record<string, Check>;

export const PUSH_CHECKS = { ...pushes } satisfies Record<string, Check<pushes.Post>>;
