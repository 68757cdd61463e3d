// The three ways to play a set board. Each is given one that the core accepts.
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { COMPUTER, TABLES } from '../../../shared-sim/internal.ts';
import { client } from '../../account/identity.ts';
import { NameForm } from '../../account/name-form.tsx';
import { MiniBoard } from '../../board/mini-board.tsx';
import { once } from '../../core/network/once.ts';
import { matchHref } from '../../core/network/views.ts';
import { editorText as text } from '../../core/text/editor.ts';
import { levelNames } from '../../core/text/levels.ts';
import { localText } from '../../core/text/local.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { PlayScreen } from '../../game/play/play-screen.tsx';
import { playOn } from '../../game/replay/playthrough.ts';
import { choose } from '../../game/session/computer-move.ts';
import { LocalSession } from '../../game/session/local-session.ts';
import { boardHref, codeOf, gameOn, practiceOn, type SetBoard } from '../../game/setup/set-board.ts';
import { progress } from '../local/progress.ts';
import { resumable } from '../local/resumable.ts';

type Props = { board: SetBoard };

/** The play screen with one tap back to the start. */
function Retryable({
  board,
  session,
  goal,
  outcome,
  onRetry,
}: Props & { session: LocalSession; goal?: string; outcome?: string; onRetry(): void }): VNode {
  const isOver = session.timeline.shown.value.result !== null;
  return (
    <PlayScreen
      title={text.playTitle}
      goal={goal}
      session={session}
      backHref={boardHref(board)}
      menu={[{ label: text.edit, href: boardHref(board) }]}
      actions={<IconButton icon="again" label={text.retry} onClick={onRetry} />}
      banner={
        isOver && outcome ? (
          <Notice tone="good">{outcome}</Notice>
        ) : (
          board.note.trim() && (
            <Notice icon="chat">
              <bdi class="user-text">{board.note}</bdi>
            </Notice>
          )
        )
      }
      meanwhile={
        isOver && (
          <Button variant="primary" icon="again" onClick={onRetry}>
            {text.retry}
          </Button>
        )
      }
    />
  );
}

export function Practise({ board }: Props): VNode {
  const [round, setRound] = useState(0);
  const session = useMemo(() => {
    const { actions, onChange } = resumable('set-board-practice', codeOf(board), round === 0);
    const { start, steps } = playOn({ ...practiceOn(board), seed: 0 }, actions);
    return new LocalSession({ start, steps, seats: [{ name: localText.you }], undoable: true, onChange });
  }, [round]);
  const { target } = board;
  const [score] = session.timeline.shown.value.points;
  const outcome = text.cleared[target === 0 ? 'plain' : score <= target ? 'met' : 'over']({ score, target });
  return (
    <Retryable
      board={board}
      session={session}
      goal={text.goal({ target })}
      outcome={outcome}
      onRetry={() => setRound(round + 1)}
    />
  );
}

const wait = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

function againstComputer(board: SetBoard, resumes: boolean): LocalSession {
  const { seed, actions, onChange } = resumable('set-board-game', codeOf(board), resumes);
  const { start, steps } = playOn({ ...gameOn(board), seed }, actions);
  const { level } = progress.peek();
  return new LocalSession({
    start,
    steps,
    seats: [0, 1].map((seat) =>
      seat === board.turn ? { name: localText.you } : { name: localText.computer, badge: levelNames[level] },
    ),
    viewpoint: board.turn,
    computer: { level, version: COMPUTER, seats: [1 - board.turn], choose, wait },
    onChange,
  });
}

export function AgainstComputer({ board }: Props): VNode {
  const [round, setRound] = useState(0);
  const session = useMemo(() => againstComputer(board, round === 0), [round]);
  useEffect(() => session.run(), [session]);
  return <Retryable board={board} session={session} onRetry={() => setRound(round + 1)} />;
}

export function InviteOn({ board }: Props): VNode {
  const { route } = useLocation();
  async function invite(): Promise<void> {
    const match = { ...gameOn(board), seat: board.turn, guide: 'short' } as const;
    route(matchHref(await once(['match', match], (key) => client.createMatch(match, key)), 'invite'), true);
  }
  return (
    <Screen title={text.invite} back={boardHref(board)}>
      <div class="card row">
        <MiniBoard table={TABLES[board.table]} pieces={board.pieces} view={board.turn === 0 ? 0 : 2} size={112} />
        <p class="editor-terms">{text.inviteDetail({ colour: board.turn === 0 ? 'white' : 'black' })}</p>
      </div>
      <NameForm action={text.sendInvite} icon="invite" onSubmit={invite} />
    </Screen>
  );
}
