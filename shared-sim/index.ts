// `carrom-anytime/sim`: pure functions over plain JSON values. Whatever is exported here is kept for ever.
export { chooseAction } from './computer/choose.ts';
export { ENGINE, hashMatch, simulate, trace } from './engines.ts';
export { applyAction, checkPlacement, createMatch } from './match/match.ts';
export { parseRecord } from './match/parse-record.ts';
export { makeRecord } from './match/record.ts';
export { replay, replaySteps } from './match/replay.ts';
export { UNIT } from './physics/table.ts';
export type * from './types.ts';
