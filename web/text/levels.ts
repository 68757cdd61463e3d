import type { Level } from '../../shared-sim/types.ts';

export const levelNames: Record<Level, string> = { easy: 'Easy', medium: 'Medium', hard: 'Hard', master: 'Master' };
