// The whole engine, behind an import of its own, so that a page which only lists matches need not load it.
export { takeStep } from '../shared-sim/internal.ts';
