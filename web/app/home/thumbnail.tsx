import type { VNode } from 'preact';
import { type Piece, type Setup, type Side, STANDARD, type Table, tableOf } from '../../../shared-sim/internal.ts';
import { MiniBoard } from '../../board/mini-board.tsx';

/** A match on an engine that this version lacks still has its row. */
function tableToDraw(setup: Setup): Table {
  try {
    return tableOf(setup);
  } catch {
    return STANDARD;
  }
}

export function Thumbnail({ setup, pieces, view }: { setup: Setup; pieces: Piece[]; view?: Side }): VNode {
  return <MiniBoard table={tableToDraw(setup)} pieces={pieces} view={view} size={52} />;
}
