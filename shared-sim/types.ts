/** Id 0 is the queen, 1-9 are white, 10-18 black and 19 the striker. Positions are in steps, `UNIT` to a board unit. */
export type Piece = { id: number; x: number; y: number };

export type Team = 0 | 1;

/** Anticlockwise: 0 bottom, 1 right, 2 top, 3 left. */
export type Side = 0 | 1 | 2 | 3;

/** Integers, all in the shooter's frame. */
export type Shot = {
  /** -21910..21910, hundredths of a unit from the baseline's middle, + to the right. */
  placement: number;
  /** -180000..180000, thousandths of a degree from straight ahead, + to the right. */
  angle: number;
  /** 0..10000. */
  power: number;
};

export type ShotResult = {
  /** Those still on the board, by id. */
  pieces: Piece[];
  /** Ids in the order they dropped, the striker's too. */
  pocketed: number[];
  /** Where the striker stopped. */
  striker: { x: number; y: number } | null;
  /** Whether the striker hit a piece. */
  touched: boolean;
  ticks: number;
};

export type Contact = {
  kind: 'piece' | 'cushion' | 'pocket';
  /** It happened between `frames[tick]` and `frames[tick + 1]`. */
  tick: number;
  /** The one or two pieces involved, where they were at that instant. The striker comes first. */
  pieces: Piece[];
  /** The closing speed, in units a second. */
  speed: number;
};

export type Trace = ShotResult & {
  /** `frames[t]` holds everything on the board after t ticks, by id, so the striker is last. */
  frames: Piece[][];
  contacts: Contact[];
};

export type RuleSet = 'boards' | 'casual' | 'club' | 'classic' | 'freestyle' | 'icf' | 'practice';
export type Format = 'one-board' | 'best-of-three' | 'to-25' | 'three-games';
export type Level = 'easy' | 'medium' | 'hard' | 'master';

export type QueenState = { state: 'open' } | { state: 'pending' | 'covered'; team: Team };

/** Where the first board starts: already broken, with team 0 white. Missing pieces are in the pockets. */
export type Position = Pick<Match, 'pieces' | 'turn' | 'queen'> & Partial<Pick<Match, 'dues' | 'points'>>;

export type Setup = {
  rules: RuleSet;
  /** 0..2^32-1. */
  seed: number;
  format?: Format;
  /** 2 by default; 1 in practice. */
  seats?: 1 | 2 | 4;
  /** `ENGINE` for a new match; 1 in a record that names none. */
  engine?: number;
  position?: Position;
};

export type FullSetup = Required<Omit<Setup, 'position'>> & Pick<Setup, 'position'>;

export type Match = {
  setup: FullSetup;
  /** Actions applied so far. Everywhere, a seq names a state. */
  seq: number;
  pieces: Piece[];
  /** The seat that must act. */
  turn: number;
  expects: 'shot' | 'place';
  white: Team;
  queen: QueenState;
  /** By team, like the next three: coins owed, with those waiting to be placed. */
  dues: [number, number];
  /** In freestyle, this board's totals; in practice, [score, 0]. */
  points: [number, number];
  /** Boards won. With points, reset when a new game of three-games starts. */
  boards: [number, number];
  /** Counted only in three-games. */
  games: [number, number];
  result: null | { winner: Team | null; reason: string };
};

export type Action = { seat: number } & (
  | ({ type: 'shot' } & Shot)
  | { type: 'place'; x: number; y: number }
  | { type: 'pass' }
  | { type: 'forfeit'; reason: 'resigned' | 'time' | 'left' }
);

export type Outcome = {
  pocketed: number[];
  /** Where each came back. */
  returned: Piece[];
  ticks: number;
  foul: string | null;
  /** Set when the action ended a board. In freestyle and practice, points are the winner's total. */
  board: null | { winner: Team | null; points: number };
};

export type Failure = { ok: false; code: string; message: string };
export type Result<T> = ({ ok: true } & T) | Failure;

export type MatchRecord = {
  version: 1;
  setup: Setup;
  /** Each hash is that of the state after its action. */
  actions: (Action & { hash?: string })[];
  /** Names and dates; never hashed. */
  meta?: object;
};
