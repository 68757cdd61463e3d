import './review.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  leadAfter,
  ownsColours,
  type Review,
  type Step,
  sideOf,
  tableOf,
  teamOf,
} from '../../../shared-sim/internal.ts';
import { MiniBoard } from '../../board/mini-board.tsx';
import { replayText } from '../../core/text/replay.ts';
import { together } from '../../core/text/values.ts';
import { Button } from '../../core/ui/button.tsx';
import { Name } from '../../core/ui/name.tsx';
import { Screen, Section } from '../../core/ui/screen.tsx';
import { ErrorState } from '../../core/ui/states.tsx';
import type { Cast } from './cast.ts';
import { shotsIn } from './numbering.ts';
import type { ReviewProgress } from './review-worker.ts';

const text = replayText.review;

/** By a match's last step, so that coming back from one of its shots does not start all over again. */
const finished = new WeakMap<Step, Review>();

/** Each review has a worker of its own, so that leaving the screen stops it. */
function useReview(steps: Step[], round: number): ReviewProgress | 'failed' {
  const [progress, setProgress] = useState<ReviewProgress | 'failed'>(0);
  const last = steps[steps.length - 1];
  useEffect(() => {
    if (finished.has(last)) return;
    const worker = new Worker(new URL('./review-worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<ReviewProgress>): void => {
      if (typeof data !== 'number') finished.set(last, data);
      setProgress(data);
    };
    worker.onerror = (): void => setProgress('failed');
    setProgress(0);
    worker.postMessage(steps);
    return () => worker.terminate();
  }, [steps.length, round]);
  return finished.get(last) ?? progress;
}

/** A bar for each shot: up while the viewer's side leads, and down while it trails. */
function Leads({ steps, cast }: { steps: Step[]; cast: Cast }): VNode {
  const ours = teamOf(cast.seat ?? 0);
  const leads = steps.map((step) => (ours === 0 ? 1 : -1) * leadAfter(step));
  const most = Math.max(1, ...leads.map(Math.abs));
  const bars = (sign: number): string =>
    leads
      .map((lead, index) => (Math.sign(lead) === sign ? `M${index + 0.08} 0h.84v${-lead / most}h-.84z` : ''))
      .join('');
  const boardEnds = steps.slice(0, -1).map(({ outcome }, index) => (outcome.board ? `M${index + 1} -1.1v2.2` : ''));
  const [above, below] = [ours, 1 - ours].map((team) => cast.names.filter((_, seat) => teamOf(seat) === team));
  const count = (sign: number): number => leads.filter((lead) => Math.sign(lead) === sign).length;
  return (
    <figure class="leads">
      <p class="above user-text">{text.side({ names: together(above) })}</p>
      <svg
        viewBox={`0 -1.1 ${steps.length} 2.2`}
        preserveAspectRatio="none"
        role="img"
        aria-label={text.summary({ above: together(above), led: count(1), below: together(below), trailed: count(-1) })}
      >
        <path class="above" d={bars(1)} />
        <path class="below" d={bars(-1)} />
        <path class="lines" d={`M0 0H${steps.length}${boardEnds.join('')}`} />
      </svg>
      <p class="below user-text">{text.side({ names: together(below) })}</p>
      <figcaption class="muted small">
        {(ownsColours(steps[0].before.setup.rules) ? text.inCoins : text.inPoints)({ most })}
      </figcaption>
    </figure>
  );
}

type PickProps = { step: Step; number: number; cast: Cast; replay: string; sentences: string[] };

function Pick({ step: { before, action, after }, number, cast, replay, sentences }: PickProps): VNode {
  const { setup } = before;
  return (
    <li class="card review-pick">
      <MiniBoard table={tableOf(setup)} pieces={before.pieces} view={sideOf(action.seat, setup.seats)} size={84} />
      <div>
        <h3>
          {text.shot({ seq: number })}{' '}
          <span class="badge">
            <Name>{cast.names[action.seat]}</Name>
          </span>
        </h3>
        <p class="user-text">{sentences.join(' ')}</p>
      </div>
      <div class="row fill">
        <Button size="small" icon="play" href={`${replay}?shot=${after.seq}&watch`}>
          {text.watch}
        </Button>
        <Button size="small" icon="target" href={`${replay}?shot=${after.seq}&try=${before.seq}`}>
          {text.tryAgain}
        </Button>
      </div>
    </li>
  );
}

type ReviewProps = { steps: Step[]; cast: Cast; replay: string; back?: string | null };

export function ReviewScreen({ steps, cast, replay, back }: ReviewProps): VNode {
  const [round, setRound] = useState(0);
  const review = useReview(steps, round);
  const picks = (title: string, none: string, shots: { seq: number; sentences: string[] }[]): VNode => (
    <Section title={title} plain>
      {shots.length === 0 && <p class="muted">{none}</p>}
      <ol class="plain-list stack">
        {shots.map(({ seq, sentences }) => (
          <Pick
            key={seq}
            step={steps[seq - 1]}
            number={shotsIn(steps, seq)}
            cast={cast}
            replay={replay}
            sentences={sentences}
          />
        ))}
      </ol>
    </Section>
  );
  return (
    <Screen title={text.title} back={back}>
      <div class="stack loose">
        <Section title={text.ahead}>
          <Leads steps={steps.filter(({ action }) => action.type === 'shot')} cast={cast} />
        </Section>
        {review === 'failed' ? (
          <ErrorState detail={text.failed} onRetry={() => setRound(round + 1)} />
        ) : typeof review === 'number' ? (
          <label class="stack">
            {text.working}
            <progress value={review} />
          </label>
        ) : (
          <>
            {picks(
              text.best,
              text.noBest,
              review.best.map(({ seq, timesInTen, asGoodAsMaster }) => ({
                seq,
                sentences: [
                  cast.verdict(steps[seq - 1]),
                  text.drops({ times: timesInTen }),
                  asGoodAsMaster ? text.asGood : '',
                ],
              })),
            )}
            {picks(
              text.misses,
              text.noMisses,
              review.misses.map(({ seq, timesInTen }) => ({
                seq,
                sentences: [cast.verdict(steps[seq - 1]), text.wasOn({ times: timesInTen })],
              })),
            )}
            <p class="muted small">{text.method}</p>
          </>
        )}
      </div>
    </Screen>
  );
}
