// The core's entry for this project's own server, app and command. Unlike `index.ts`, it may change in any release.
export {
  GREAT_KINDS,
  type GreatKind,
  type GreatShot,
  greatShotOf,
  greatShotsIn,
  visitStartOf,
} from './computer/great-shots.ts';
export { COMPUTER, LEVELS } from './computer/levels.ts';
export { computerSeed } from './computer/random.ts';
export { isAsGood, leadAfter, type Review, reviewMatch } from './computer/review.ts';
export { type DailyBoard, dailyBoard } from './daily/board.ts';
export { tableOf } from './engine/engines.ts';
export { automaticPlacement, checkPlace, hasRoomInRing } from './engine/layout/ring.ts';
export { MAX_SEED } from './engine/mix.ts';
export { type Point, strikerStart, turned } from './engine/physics/geometry.ts';
export { contactsOn, simulateOn, traceOn } from './engine/physics/simulate.ts';
export { STANDARD, TABLE_NAMES, TABLES, type Table } from './engine/physics/table.ts';
export { MAX_ANGLE, MAX_PLACEMENT, MAX_POWER, QUEEN, STRIKER, TICKS_PER_SECOND } from './engine/physics/units.ts';
export { BREAK_TRIES } from './engine/rules/icf.ts';
export { DEFAULT_RULES, OFFERS, RULE_SETS } from './engine/rules/offers.ts';
export {
  COINS_A_COLOUR,
  type Colour,
  coinsDown,
  coinsOf,
  colourOf,
  colourOfTeam,
  missingCoins,
  nextSeat,
  otherTeam,
  ownsColours,
  sideOf,
  teamOf,
  teamOfCoin,
} from './engine/rules/teams.ts';
export * from './index.ts';
export { takeStep } from './match/match.ts';
export { MAX_RECORD_BYTES } from './record/parse-record.ts';
export { readCode, readDecimal } from './typing.ts';
