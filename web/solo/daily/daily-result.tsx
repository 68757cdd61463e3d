import { playOn } from '../../game/replay/playthrough.ts';
import '../../game/result/result.css';
import './daily.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { DailyResults } from '../../../api/rankings/daily/schemas.ts';
import type { Step } from '../../../shared-sim/index.ts';
import { linkTo, profile } from '../../account/identity.ts';
import { NameForm } from '../../account/name-form.tsx';
import { ownAccount } from '../../account/own-account.ts';
import type { Asked } from '../../core/network/use-answer.ts';
import { explain } from '../../core/network/use-task.ts';
import { RefusedNotice } from '../../core/offline/refused.tsx';
import { dailyText as text } from '../../core/text/daily.ts';
import { shellText } from '../../core/text/shell.ts';
import { noonOf } from '../../core/text/values.ts';
import { Button } from '../../core/ui/button.tsx';
import { TextField } from '../../core/ui/fields.tsx';
import { Icon } from '../../core/ui/icon.tsx';
import { Name } from '../../core/ui/name.tsx';
import { Screen, Section } from '../../core/ui/screen.tsx';
import { Loading, Notice } from '../../core/ui/states.tsx';
import { toast } from '../../core/ui/toast.tsx';
import type { Day } from './daily-play.tsx';
import type { Attempt } from './days.ts';

/** Scores this far over par share the last bar. */
const BARS_OVER_PAR = 6;
const MOST_MARKS = 30;

/** A mark for each shot says how it went, and nothing of how it was played. */
function marksOf(steps: Step[]): string {
  const marks = steps.map(({ outcome }) => (outcome.foul ? '🟥' : outcome.pocketed.length > 0 ? '🟩' : '⬜'));
  return marks.slice(0, MOST_MARKS).join('') + (marks.length > MOST_MARKS ? '…' : '');
}

function Share({ message }: { message: string }): VNode {
  const [isByHand, setByHand] = useState(false);
  async function share(): Promise<void> {
    try {
      if (navigator.share) return await navigator.share({ text: message });
      await navigator.clipboard.writeText(message);
      toast(text.copied);
    } catch (error) {
      // Closing the sheet is a failure too, and needs no remark.
      setByHand((error as Error).name !== 'AbortError');
    }
  }
  return (
    <>
      <Button variant="primary" size="large" icon="share" onClick={share}>
        {text.share}
      </Button>
      {isByHand && <TextField label={text.copyByHand} value={message} rows={3} readOnly onInput={() => {}} />}
    </>
  );
}

function Everyone({ scores, mine, par }: DailyResults & { par: number }): VNode {
  if (scores.length === 0) return <p class="muted">{text.nobodyYet}</p>;
  const last = par + BARS_OVER_PAR;
  const barOf = (score: number): number => Math.min(score, last);
  const first = Math.min(scores[0].score, par);
  const bars = Array.from({ length: Math.max(par, barOf(scores[scores.length - 1].score)) - first + 1 }, (_, i) => ({
    score: first + i,
    players: scores.reduce((sum, { score, players }) => sum + (barOf(score) === first + i ? players : 0), 0),
  }));
  const most = Math.max(...bars.map(({ players }) => players));
  return (
    <ol class="plain-list score-bars">
      {bars.map(({ score, players }) => {
        const label = score === last ? text.orMore({ score }) : `${score}`;
        const isYours = mine !== null && barOf(mine.score) === score;
        return (
          <li
            key={score}
            class={isYours ? 'yours' : undefined}
            aria-label={(isYours ? text.yourBar : text.bar)({ score: label, players })}
          >
            <b>{label}</b>
            <i style={{ '--share': players / most }} />
            <span>{isYours ? `${players} · ${text.you}` : players}</span>
          </li>
        );
      })}
    </ol>
  );
}

function Friends({ date, friends }: { date: string; friends: DailyResults['friends'] }): VNode {
  if (friends.length === 0) return <p class="muted">{text.noFriendsYet}</p>;
  return (
    <div class="card link-list">
      {friends.map(({ player, score }) => (
        <a key={player.id} href={`/daily/${date}/replay/${player.id}`}>
          <b>{score}</b>
          <span>
            <Name>{player.name}</Name>
          </span>
          <Icon name="play" />
        </a>
      ))}
    </div>
  );
}

type ResultProps = Day & {
  attempt: Pick<Attempt, 'actions' | 'score' | 'streak'>;
  playedTwice: boolean;
  results: Asked<DailyResults>;
};

export function DailyResult({ date, board, attempt, playedTwice, results: { answer, error } }: ResultProps): VNode {
  const { score, streak } = attempt;
  const practised = Number(useLocation().query.practised);
  const { par } = board;
  const { outbox } = ownAccount;
  const failure = outbox.failureOf(date);
  const place = score === par ? 'level' : score < par ? 'under' : 'over';
  const message = [
    text.shared({ date: noonOf(date), score, par }),
    marksOf(playOn(board.setup, attempt.actions).steps),
    linkTo(`/daily/${date}`),
  ].join('\n');
  return (
    <Screen title={text.title}>
      <div class="stack loose">
        <div class={score <= board.par ? 'result-banner cheered' : 'result-banner'}>
          <span class="disc result-medal">
            <Icon name={score <= board.par ? 'crown' : 'check'} />
          </span>
          <h2>{text.cleared({ score })}</h2>
          <p>{text.againstPar({ place, by: Math.abs(score - par), par })}</p>
          {streak > 0 && <p>{text.streak({ days: streak })}</p>}
        </div>
        <div class="stack">
          <RefusedNotice outbox={outbox} items={outbox.of('score', date)} />
          {failure && profile.value && (
            <Notice tone="warn">
              <div class="stack">
                <p>
                  <strong>{text.unsent}</strong> {explain(failure)}
                </p>
                <Button size="small" onClick={() => outbox.send(date)}>
                  {shellText.tryAgain}
                </Button>
              </div>
            </Notice>
          )}
          {playedTwice && <Notice>{text.elsewhere}</Notice>}
          {practised > 0 && <Notice>{text.practised({ score: practised })}</Notice>}
          <Share message={message} />
          <div class="row fill">
            <Button icon="again" href={`/daily/${date}/practise`}>
              {text.practise}
            </Button>
            <Button icon="play" href={`/daily/${date}/replay`}>
              {text.yourShots}
            </Button>
            <Button icon="bulb" href={`/daily/${date}/replay/solution`}>
              {text.solution}
            </Button>
          </div>
        </div>
        <Section title={text.everyone}>
          {answer ? (
            <Everyone {...answer} par={board.par} />
          ) : error ? (
            <p class="muted">{error.status === 0 ? text.offline : error.message}</p>
          ) : (
            <Loading />
          )}
        </Section>
        {answer?.mine && (
          <Section title={text.friends} plain>
            <Friends date={date} friends={answer.friends} />
          </Section>
        )}
        {answer && !profile.value && (
          <Section title={text.join}>
            <p>{text.joinDetail}</p>
            <NameForm
              action={text.send}
              onSubmit={() => outbox.send(date).then(() => outbox.failureOf(date) && scrollTo(0, 0))}
            />
          </Section>
        )}
      </div>
    </Screen>
  );
}
