import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Match, teamOf } from '../../../shared-sim/internal.ts';
import { isolate } from '../../core/text/isolate.ts';
import { playText } from '../../core/text/play.ts';
import { shotText } from '../../core/text/shots.ts';
import { verdict } from '../../core/text/verdict.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import type { Session } from '../session/session.ts';
import { SendShot } from '../share/send-shot.tsx';
import { mayTry, type Sendable, sendableOf } from '../share/sendable.ts';
import { Coin } from './coin.tsx';
import { focusBoard, type PlayModel, type PlayPart } from './model.ts';
import { ShotClock } from './shot-clock.tsx';
import { coinColour, colourPlayedBy } from './team-scores.ts';

function headline({ session, presenter, you, names }: PlayModel): string {
  const { turn: text } = playText;
  const { result, turn, placing, broken } = presenter.match.value;
  const missed = session.timeline.queue.value.filter((step) => step.missed && step.action.type === 'shot').length;
  if (result) return text.over;
  if (presenter.phase.value === 'result') return text.boardOver;
  if (missed > 0) return text.missed({ shots: missed });
  if (session.locked?.value) return text.waiting;
  const name = isolate(names.value[turn] ?? '');
  if (placing) {
    const colour = coinColour(placing.coins[0]);
    return turn === you.value ? text.youPlace({ colour }) : text.theyPlace({ name, colour });
  }
  if (turn === you.value) return broken ? text.yours : text.yourBreak;
  return broken ? text.theirs({ name }) : text.theirBreak({ name });
}

/** What to say before anything has happened. */
function opening(match: Match, seat: number): string {
  if (match.result || match.placing) return '';
  const colour = colourPlayedBy(match, teamOf(seat));
  if (colour) return playText.opening[match.queen.state === 'covered' ? 'finish' : 'colour']({ colour });
  return match.setup.rules === 'practice' ? playText.opening.practice : playText.opening.freestyle;
}

/** Undo keeps its place at the end of the line, so that it can be tapped again and again. */
function Revisions({ model: { session } }: PlayPart): VNode | null {
  const { undo, redo } = session;
  if (!undo?.available.value && !redo?.available.value) return null;
  const revise = (revision: Session['undo']) => (): void => {
    revision?.run();
    // Or the Space that was meant for the next shot would press this again.
    focusBoard();
  };
  return (
    <div class="status-revisions">
      {redo?.available.value && <IconButton icon="redo" label={playText.redo} onClick={revise(redo)} />}
      <IconButton icon="undo" label={playText.undo} disabled={!undo?.available.value} onClick={revise(undo)} />
    </div>
  );
}

/** Offered for as long as a great shot is the last that was played. */
function SendGreatShot({ model: { session, presenter, great } }: PlayPart): VNode {
  const [sending, setSending] = useState<Sendable | null>(null);
  const step = presenter.described.value;
  const kind = great.value;
  // Where a shot can be taken back, it can be rehearsed already.
  const hasLink = step !== null && (session.undo !== undefined || mayTry(step, session.timeline.latest.value));
  return (
    <>
      {step && kind && presenter.phase.value === 'idle' && (
        <IconButton icon="share" label={shotText.send} onClick={() => setSending(sendableOf(step, kind, hasLink))} />
      )}
      {sending && <SendShot shot={sending} onClose={() => setSending(null)} />}
    </>
  );
}

/** Whose turn it is, and one sentence on what the last shot did. Screen readers hear both. */
export function Status({ model, aside }: PlayPart & { aside?: ComponentChildren }): VNode {
  const { session, presenter, you } = model;
  const match = presenter.match.value;
  const described = presenter.described.value;
  const phase = presenter.phase.value;
  const clock = session.clock?.value;
  const unconfirmed = session.unconfirmed?.value ?? 0;
  const mine = session.controlled.value.includes(match.turn) && !match.result && !session.locked?.value;
  const colour = match.placing ? coinColour(match.placing.coins[0]) : colourPlayedBy(match, teamOf(match.turn));
  return (
    <div class={`table-status ${mine ? 'mine' : ''}`} data-no-pull>
      <div class="status-line">
        {!match.result && <Coin kind={colour ?? 'striker'} />}
        <p class="status-turn" aria-live="polite">
          {headline(model)}
        </p>
        {clock && phase === 'idle' && <ShotClock clock={clock} mine={session.controlled.value.includes(clock.seat)} />}
        {phase !== 'idle' && (
          <Button size="small" class="status-skip" onClick={() => presenter.skip()}>
            {playText.skip}
          </Button>
        )}
        <SendGreatShot model={model} />
        {phase === 'idle' && <Revisions model={model} />}
        {aside}
      </div>
      <p class={`status-sentence ${described?.outcome.foul ? 'foul' : ''}`} role="status">
        {model.great.value && <strong>{shotText.kinds[model.great.value].name} · </strong>}
        {/* Keyed, so that two misses in a row are both announced. */}
        <span key={described?.after.seq}>
          {described ? verdict(described, model.names.value, you.value) : opening(match, you.value ?? match.turn)}
        </span>
        {model.input.value?.type === 'place' && <strong> {playText.opening.place}</strong>}
      </p>
      {unconfirmed > 0 && <p class="status-unconfirmed tag">{playText.unconfirmed({ shots: unconfirmed })}</p>}
    </div>
  );
}
