import type { VNode } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { distance, fromView, kindOf, sizesOf, toView } from '../../../common/board/geometry.ts';
import type { Point } from '../../../common/board/scene.ts';
import { sideOf, TABLES } from '../../../shared-sim/internal.ts';
import { BoardView } from '../../board/board-view.tsx';
import { editorText as text } from '../../core/text/editor.ts';
import { sided } from '../../core/text/values.ts';
import { IconButton } from '../../core/ui/button.tsx';
import type { SetBoard } from '../../game/setup/set-board.ts';
import { type CoinKind, freeSpot, spareId, withPiece } from './editing.ts';

const KINDS: CoinKind[] = ['white', 'black', 'queen'];
/** In board units: about a thumb's width on a phone. */
const GRAB = 48;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const KEY_STEP = { coarse: 10, fine: 1 };

type Props = { board: SetBoard; ringed: number[]; onChange(board: SetBoard): void };

/** The board with its box of coins. Pieces are dragged on, about and off, or added by a tap and moved by keys. */
export function EditableBoard({ board, ringed, onChange }: Props): VNode {
  const stage = useRef<HTMLDivElement>(null);
  const drag = useRef<{ id: number; grip: Point; hasBeenOn: boolean } | null>(null);
  const [chosenId, choose] = useState<number | null>(null);
  const helpId = useId();
  const table = TABLES[board.table];
  const view = sideOf(board.turn, 2);
  const { extent, coin } = sizesOf(table);
  const { pieces } = board;
  const chosen = pieces.find(({ id }) => id === chosenId);

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width } = (stage.current as HTMLElement).getBoundingClientRect();
    return { x: ((2 * (clientX - left)) / width - 1) * extent, y: ((2 * (clientY - top)) / width - 1) * extent };
  }

  function begin(event: PointerEvent, id: number | undefined, grip: Point): void {
    if (id === undefined || !event.isPrimary) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    drag.current = { id, grip, hasBeenOn: false };
    choose(id);
  }

  function grab(event: PointerEvent): void {
    const at = pointOf(event);
    const [nearest] = pieces
      .map((piece) => ({ id: piece.id, ...toView(piece, view) }))
      .sort((a, b) => distance(a, at) - distance(b, at));
    // It keeps its place beside the finger, so that it is neither hidden nor made to jump.
    if (nearest && distance(nearest, at) < GRAB) begin(event, nearest.id, { x: nearest.x - at.x, y: nearest.y - at.y });
  }

  function move(event: PointerEvent): void {
    if (!drag.current || !event.isPrimary) return;
    const { id, grip } = drag.current;
    const at = pointOf(event);
    const isOn = Math.max(Math.abs(at.x), Math.abs(at.y)) < extent;
    drag.current.hasBeenOn ||= isOn;
    onChange(withPiece(board, id, isOn ? fromView({ x: at.x + grip.x, y: at.y + grip.y }, view) : null));
  }

  /** A drag from the box ends in a click on it, which must not add another. */
  const wasDragged = useRef(false);
  function end(): void {
    wasDragged.current = drag.current?.hasBeenOn ?? false;
    drag.current = null;
  }

  function add(kind: CoinKind, { detail }: MouseEvent): void {
    const id = spareId(pieces, kind);
    const byKey = detail === 0;
    if (id === undefined || (wasDragged.current && !byKey)) return;
    onChange(withPiece(board, id, freeSpot(pieces, table)));
    choose(id);
    if (byKey) stage.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    const turn = { KeyN: 1, KeyP: -1 }[event.code];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (turn) choose(pieces.at((pieces.findIndex(({ id }) => id === chosenId) + turn) % pieces.length)?.id ?? null);
    else if (chosen && arrow) {
      const step = event.shiftKey ? KEY_STEP.fine : KEY_STEP.coarse;
      const { x, y } = toView(chosen, view);
      onChange(withPiece(board, chosen.id, fromView({ x: x + arrow.x * step, y: y + arrow.y * step }, view)));
    } else if (chosen && ['Delete', 'Backspace'].includes(event.key)) onChange(withPiece(board, chosen.id, null));
    else return;
    event.preventDefault();
  }

  // Chrome takes a drag that ends on the move for a fling, and would spend the next tap on stopping it.
  const onTouchMove = (event: TouchEvent): void => {
    if (drag.current?.hasBeenOn) event.preventDefault();
  };
  const dragging = { onPointerMove: move, onPointerUp: end, onPointerCancel: end, onTouchMove };
  const spot = chosen && toView(chosen, view);
  return (
    <div class="stack editor-table">
      <div
        ref={stage}
        class="editor-stage"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys that its description lists
        tabIndex={0}
        aria-label={text.board}
        aria-describedby={helpId}
        onPointerDown={grab}
        onKeyDown={onKeyDown}
        {...dragging}
      >
        <BoardView label={text.board} table={table} pieces={pieces} view={view} silent />
        <svg viewBox={`${-extent} ${-extent} ${2 * extent} ${2 * extent}`} aria-hidden="true">
          {pieces
            .filter(({ id }) => id === chosenId || ringed.includes(id))
            .map((piece) => {
              const { x, y } = toView(piece, view);
              return (
                <circle
                  key={piece.id}
                  class={ringed.includes(piece.id) ? 'at-fault' : 'chosen'}
                  cx={x}
                  cy={y}
                  r={coin + 7}
                />
              );
            })}
        </svg>
      </div>
      <div class="editor-box">
        {KINDS.map((kind) => (
          <button
            key={kind}
            type="button"
            class="button secondary small"
            aria-disabled={spareId(pieces, kind) === undefined}
            onPointerDown={(event) => begin(event, spareId(pieces, kind), { x: 0, y: -GRAB / 2 })}
            onClick={(event) => add(kind, event)}
            {...dragging}
          >
            <i class={`editor-coin ${kind}`} />
            <span>{text.add[kind]}</span>
          </button>
        ))}
        <IconButton
          icon="trash"
          label={text.takeOff}
          disabled={!chosen}
          onClick={() => chosen && onChange(withPiece(board, chosen.id, null))}
        />
      </div>
      <p class="muted small editor-help">
        {text.hint} <span id={helpId}>{text.keys}</span>
      </p>
      <p class="visually-hidden" role="status">
        {chosen &&
          spot &&
          text.at({
            kind: kindOf(chosen.id),
            ...sided(Math.round(spot.x)),
            depth: Math.abs(Math.round(spot.y)),
            half: spot.y > 0 ? 'near' : 'far',
          })}
      </p>
    </div>
  );
}
