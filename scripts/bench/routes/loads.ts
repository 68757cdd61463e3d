import type { Load } from './load.ts';

export const LOADS: Load[] = [];
