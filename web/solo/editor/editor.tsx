import './editor.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { QUEEN, readDecimal, TABLE_NAMES } from '../../../shared-sim/internal.ts';
import { useDraft } from '../../account/drafts.ts';
import { linkTo } from '../../account/identity.ts';
import { editorText as text } from '../../core/text/editor.ts';
import { playText } from '../../core/text/play.ts';
import { Button } from '../../core/ui/button.tsx';
import { Dialog } from '../../core/ui/dialog.tsx';
import { Segmented, TextField } from '../../core/ui/fields.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { ShareLink } from '../../core/ui/share-link.tsx';
import { Notice } from '../../core/ui/states.tsx';
import {
  boardHref,
  codeOf,
  EMPTY_BOARD,
  MAX_NOTE_LENGTH,
  MAX_TARGET,
  readCode,
  type SetBoard,
} from '../../game/setup/set-board.ts';
import { EditableBoard } from './editable-board.tsx';
import { gameFault, practiceFault } from './editing.ts';

/** Safari refuses a page that changes its address more than about three times a second. */
const ADDRESS_DELAY_MS = 350;

type DrillProps = { board: SetBoard; onChange(board: SetBoard): void; onClose(): void };

function DrillDialog({ board, onChange, onClose }: DrillProps): VNode {
  const [typed, setTyped] = useState(board.target ? `${board.target}` : '');
  const targetOf = (value: string): number | null => {
    if (value.trim() === '') return 0;
    const target = readDecimal(value.trim());
    return Number.isInteger(target) && target >= 1 && target <= MAX_TARGET ? target : null;
  };
  const isSound = targetOf(typed) !== null;
  return (
    <Dialog title={text.share} onClose={onClose}>
      <TextField
        label={text.note}
        hint={text.noteHint({ most: MAX_NOTE_LENGTH })}
        rows={2}
        maxLength={MAX_NOTE_LENGTH}
        value={board.note}
        onInput={(note) => onChange({ ...board, note: note.slice(0, MAX_NOTE_LENGTH) })}
      />
      <TextField
        label={text.target}
        hint={text.targetHint}
        error={isSound ? null : text.targetRule({ most: MAX_TARGET })}
        value={typed}
        onInput={(value) => {
          setTyped(value);
          onChange({ ...board, target: targetOf(value) ?? 0 });
        }}
      />
      {isSound && <ShareLink url={linkTo(boardHref(board, 'practise'))} label={text.link} />}
      <p class="muted small">{text.linkDetail}</p>
    </Dialog>
  );
}

function boardIn(code: string): SetBoard {
  const board = readCode(code);
  return typeof board === 'string' ? EMPTY_BOARD : board;
}

/** Given no board, it opens on the one that was last edited. */
export function Editor({ given }: { given?: SetBoard }): VNode {
  const [edited, setEdited] = useDraft('editor', '');
  const [cleared, setCleared, dropCleared] = useDraft('editor-cleared', '');
  const [opened] = useState(() => given ?? boardIn(edited));
  const [board, setShown] = useState(opened);
  function setBoard(next: SetBoard): void {
    setShown(next);
    setEdited(codeOf(next));
  }
  const [isSharing, setSharing] = useState(false);
  const change = (part: Partial<SetBoard>): void => setBoard({ ...board, ...part });
  const keepInAddress = (): void => history.replaceState(null, '', boardHref(board));
  useEffect(() => {
    const timer = board === opened ? undefined : setTimeout(keepInAddress, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [board]);

  function clear(): void {
    setCleared(codeOf(board));
    change({ pieces: [] });
  }
  function undoClear(): void {
    setBoard(boardIn(cleared));
    dropCleared();
  }

  const isEmpty = board.pieces.length === 0;
  const [alone, together] = [practiceFault(board), gameFault(board)];
  const fault = alone ?? together;
  return (
    <Screen
      title={text.title}
      width="wide"
      actions={
        isEmpty && cleared ? (
          <Button key="undo" variant="quiet" size="small" icon="undo" onClick={undoClear}>
            {playText.undo}
          </Button>
        ) : (
          <Button variant="quiet" size="small" disabled={isEmpty} onClick={clear}>
            {text.clear}
          </Button>
        )
      }
    >
      <div class="editor">
        <EditableBoard board={board} ringed={fault?.ids ?? []} onChange={setBoard} />
        <div class="stack">
          {fault && <Notice tone={alone && !isEmpty ? 'warn' : 'info'}>{fault.message}</Notice>}
          <div class="row fill">
            <Button
              variant="primary"
              icon="target"
              href={boardHref(board, 'practise')}
              disabled={alone !== null}
              onClick={keepInAddress}
            >
              {text.practise}
            </Button>
            <Button icon="share" disabled={alone !== null} onClick={() => setSharing(true)}>
              {text.share}
            </Button>
            <Button
              icon="computer"
              href={boardHref(board, 'computer')}
              disabled={together !== null}
              onClick={keepInAddress}
            >
              {text.computer}
            </Button>
            <Button
              icon="invite"
              href={boardHref(board, 'invite')}
              disabled={together !== null}
              onClick={keepInAddress}
            >
              {text.invite}
            </Button>
          </div>
          <Segmented
            label={text.turn}
            options={([0, 1] as const).map((value) => ({ value, label: text.turns[value] }))}
            value={board.turn}
            onChange={(turn) => change({ turn })}
          />
          <Segmented
            label={text.table}
            options={TABLE_NAMES.map((value) => ({ value, label: text.tables[value] }))}
            value={board.table}
            onChange={(table) => change({ table })}
          />
          {!together && board.pieces.every(({ id }) => id !== QUEEN) && (
            <Segmented
              label={text.queen}
              options={(['white', 'black', 'pending'] as const).map((value) => ({ value, label: text.queens[value] }))}
              value={board.queen}
              onChange={(queen) => change({ queen })}
            />
          )}
        </div>
      </div>
      {isSharing && <DrillDialog board={board} onChange={setBoard} onClose={() => setSharing(false)} />}
    </Screen>
  );
}
