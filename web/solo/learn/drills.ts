import { pieceAt } from '../../../common/board/geometry.ts';
import { type Piece, type Shot, STRIKER, TABLES, type Table, traceOn } from '../../../shared-sim/internal.ts';

/** A coin to pocket from side 0. The striker starts where the solution has it. */
type Drill = { table: Table; pieces: Piece[]; solution: Shot; needsCushion?: boolean };

const { standard, tournament } = TABLES;

export const DRILLS = {
  straight: { table: standard, pieces: [pieceAt(1, 295, 257)], solution: { placement: 0, angle: 30070, power: 3500 } },
  cut: { table: standard, pieces: [pieceAt(1, -270, 240)], solution: { placement: -18000, angle: -8500, power: 4000 } },
  fine: { table: standard, pieces: [pieceAt(1, 215, 225)], solution: { placement: 12000, angle: 8700, power: 4500 } },
  rebound: {
    table: standard,
    pieces: [pieceAt(1, 305, -305)],
    solution: { placement: 0, angle: 11000, power: 7000 },
    needsCushion: true,
  },
  soft: {
    table: tournament,
    pieces: [pieceAt(1, 260, 180)],
    solution: { placement: 0, angle: 31600, power: 3300 },
  },
  throw: {
    table: tournament,
    pieces: [pieceAt(1, -200, 150)],
    solution: { placement: -12000, angle: -8500, power: 4500 },
  },
  bank: {
    table: tournament,
    pieces: [pieceAt(1, 290, 300)],
    solution: { placement: -15000, angle: -56200, power: 5000 },
    needsCushion: true,
  },
} satisfies Record<string, Drill>;

export type DrillName = keyof typeof DRILLS;
export type Attempt = 'potted' | 'missed' | 'wide' | 'hard' | 'foul' | 'direct';

export function judgeAttempt({ table, pieces, needsCushion }: Drill, shot: Shot): Attempt {
  const { pocketed, touched, contacts } = traceOn(table, pieces, 0, shot);
  if (pocketed.includes(STRIKER)) return 'foul';
  if (!touched) return 'missed';
  const cameOut = contacts.some(({ kind, pieces: [piece] }) => kind === 'escape' && piece.id !== STRIKER);
  if (pocketed.length === 0) return cameOut ? 'hard' : 'wide';
  return needsCushion && contacts[0].kind !== 'cushion' ? 'direct' : 'potted';
}
