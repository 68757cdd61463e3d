import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import {
  greatShotOf,
  type Match,
  type Shot,
  type Step,
  sideOf,
  tableOf,
  visitStartOf,
} from '../../../shared-sim/internal.ts';
import { BoardView } from '../../board/board-view.tsx';
import { isolate } from '../../core/text/isolate.ts';
import { replayText as text } from '../../core/text/replay.ts';
import { shotText } from '../../core/text/shots.ts';
import { Button } from '../../core/ui/button.tsx';
import { Switch } from '../../core/ui/fields.tsx';
import { restingPieces, strokeOf } from '../play/playback.ts';
import { endOfBoard } from '../play/presenter.ts';
import { Scoreboard } from '../play/scoreboard.tsx';
import { boardFrom, boardHref } from '../setup/set-board.ts';
import { SendShot } from '../share/send-shot.tsx';
import { mayTry, type Sendable, sendableOf } from '../share/sendable.ts';
import type { Cast } from './cast.ts';
import type { Cursor } from './cursor.ts';
import { positionIn } from './numbering.ts';
import type { Playthrough } from './playthrough.ts';
import { ShotCard } from './shot-card.tsx';
import { ShotList } from './shot-list.tsx';
import { SuggestionCard, useSuggestion } from './suggestion.tsx';
import { Transport } from './transport.tsx';

/** How long the board rests before the next shot at normal speed, in milliseconds. */
const RESTS = { shot: 500, board: 1800 };

/** While the replay plays on, starts each shot a moment after the last has stopped. */
function usePlayOn(cursor: Cursor, steps: Step[], speed: number): void {
  const shot = cursor.shot.value;
  const isResting = cursor.playing.value && !cursor.playback.value;
  useEffect(() => {
    if (!isResting) return undefined;
    const rest = steps[shot - 1]?.outcome.board ? RESTS.board : RESTS.shot;
    const timer = setTimeout(() => cursor.watch(shot + 1, true), rest / speed);
    return () => clearTimeout(timer);
  }, [cursor, shot, isResting, speed]);
}

/** When one card takes the place of another, the button that had the focus is gone: the new heading takes it. */
function useFocusKept(within: RefObject<HTMLElement | null>, card: unknown): void {
  const shown = useRef(card);
  useEffect(() => {
    const wasLost = shown.current !== card && document.activeElement === document.body;
    if (wasLost) within.current?.querySelector('h2')?.focus({ preventScroll: true });
    shown.current = card;
  }, [within, card]);
}

type PlayerProps = {
  played: Playthrough;
  cursor: Cursor;
  cast: Cast;
  /** Given where the viewer may play on from a state, open it in the editor, and ask for a better shot. */
  onTry?(from: Match, aim?: Shot): void;
  messagesAt?(seq: number): ComponentChildren;
};

export function Player({ played: { start, steps, latest }, cursor, cast, onTry, messagesAt }: PlayerProps): VNode {
  const [speed, setSpeed] = useState(1);
  const [showsPaths, setShowsPaths] = useState(false);
  const [questioned, setQuestioned] = useState<Step | null>(null);
  const [sending, setSending] = useState<Sendable | null>(null);
  const stage = useRef<HTMLDivElement>(null);
  const side = useRef<HTMLDivElement>(null);
  usePlayOn(cursor, steps, speed);

  const shot = cursor.shot.value;
  const playback = cursor.playback.value;
  const step: Step | undefined = steps[shot - 1];
  const pieces = useMemo(() => (step ? restingPieces(step) : start.pieces), [step, start]);
  const scored = useMemo(() => (step?.outcome.board && !step.after.result ? endOfBoard(step) : step?.after), [step]);
  const stroke = useMemo(() => (step ? strokeOf(step) : null), [step]);
  const great = useMemo(() => step && greatShotOf(step, visitStartOf(steps, shot - 1))?.kind, [step]);

  // Moving on in the match puts a suggestion away.
  useEffect(() => setQuestioned((asked) => (asked === step && !playback ? asked : null)), [step, playback]);
  const suggestion = useSuggestion(questioned);
  useFocusKept(side, suggestion !== null);
  const showBoard = (): void => stage.current?.scrollIntoView({ block: 'nearest' });
  // The review leads here from far down its own page.
  useEffect(() => void (cursor.playback.peek() && showBoard()), []);
  useEffect(() => void (suggestion?.board.playback && showBoard()), [suggestion?.board.playback]);

  function askForBetter(): void {
    cursor.seek(shot);
    setQuestioned(step ?? null);
    showBoard();
  }

  // After a board's last shot there is nothing to play on from, so the board before it is edited.
  const editedFrom = step?.outcome.board || step?.after.result ? step.before : (step?.after ?? start);
  const replayed = {
    pieces,
    playback,
    paths: showsPaths ? stroke : null,
    paused: cursor.paused.value,
    onPlayed: (): void => cursor.played(),
  };
  return (
    <div class="replay">
      <div class="replay-stage" ref={stage}>
        <BoardView
          label={text.board}
          table={tableOf(start.setup)}
          view={sideOf(cast.seat ?? 0, start.setup.seats)}
          speed={speed}
          {...(suggestion?.board ?? replayed)}
        />
      </div>
      {sending && <SendShot shot={sending} onClose={() => setSending(null)} />}
      <Transport cursor={cursor} steps={steps} speed={speed} onSpeed={setSpeed} />
      <div class="replay-side stack" ref={side}>
        {messagesAt?.(step?.after.seq ?? start.seq)}
        {suggestion ? (
          <SuggestionCard suggestion={suggestion} cast={cast} onTry={onTry} onClose={() => setQuestioned(null)} />
        ) : (
          <ShotCard
            title={positionIn(steps, shot)}
            sentence={step ? cast.verdict(step) : text.start({ name: isolate(cast.names[start.turn]) })}
            praise={great && shotText.kinds[great].name}
            player={step && cast.names[step.action.seat]}
            action={step?.action}
          >
            {onTry && (
              <div class="row fill">
                <Button size="small" icon="target" onClick={() => onTry(step?.before ?? start)}>
                  {text.tryIt}
                </Button>
                {stroke && (
                  <Button size="small" icon="bulb" busy={questioned !== null} onClick={askForBetter}>
                    {questioned ? text.thinking : text.better}
                  </Button>
                )}
              </div>
            )}
            <div class="row fill">
              {onTry && (
                <Button size="small" icon="plus" href={boardHref(boardFrom(editedFrom))}>
                  {text.toEditor}
                </Button>
              )}
              {step && stroke && (
                <Button
                  size="small"
                  icon="share"
                  onClick={() => setSending(sendableOf(step, great, Boolean(onTry) || mayTry(step, latest)))}
                >
                  {shotText.send}
                </Button>
              )}
            </div>
            <Switch label={text.paths} checked={showsPaths} onChange={setShowsPaths} />
          </ShotCard>
        )}
        <Scoreboard
          match={(playback || suggestion ? step?.before : scored) ?? start}
          seats={cast.names.map((name) => ({ name }))}
          viewpoint={cast.seat ?? 0}
        />
        {steps.length === 0 ? (
          <p class="muted">{text.noShots}</p>
        ) : (
          <ShotList
            steps={steps}
            shot={shot}
            cast={cast}
            onPick={(picked) => {
              cursor.watch(picked);
              showBoard();
            }}
          />
        )}
      </div>
    </div>
  );
}
