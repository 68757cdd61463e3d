import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { useRoute } from 'preact-iso/router';
import type { DailyResults } from '../../../api/rankings/daily/schemas.ts';
import { type Action, dailyBoard, makeRecord } from '../../../shared-sim/internal.ts';
import { client, useProfile } from '../../account/identity.ts';
import { ownAccount } from '../../account/own-account.ts';
import { Failure } from '../../core/network/failure.tsx';
import { type Asked, useAnswer } from '../../core/network/use-answer.ts';
import { dailyText as text } from '../../core/text/daily.ts';
import { isolate } from '../../core/text/isolate.ts';
import { localText } from '../../core/text/local.ts';
import { Button } from '../../core/ui/button.tsx';
import { Redirect } from '../../core/ui/redirect.ts';
import { Screen } from '../../core/ui/screen.tsx';
import { EmptyState, ErrorState, Loading } from '../../core/ui/states.tsx';
import { ReplayView } from '../../game/replay/replay-view.tsx';
import { type Day, FirstTry, Practice } from '../../solo/daily/daily-play.tsx';
import { DailyResult } from '../../solo/daily/daily-result.tsx';
import { attempts, dateOf, dayOf, today } from '../../solo/daily/days.ts';
import { keepSpareCopy } from '../../solo/daily/spare-copy.ts';

keepSpareCopy();

type ShotsProps = Day & { own: Action[]; results: Asked<DailyResults> };

function Shots({ date, board, own, results }: ShotsProps): VNode {
  const { whose } = useRoute().params;
  const friend = results.answer?.friends.find(({ player }) => player.id === whose);
  const actions = !whose ? own : whose === 'solution' ? board.solution : friend?.actions;
  const record = useMemo(() => actions && makeRecord(board.setup, actions), [JSON.stringify(actions)]);
  const ownName = useProfile()?.player.name;
  const back = `/daily/${date}`;
  if (!record) {
    return (
      <Screen title={text.title} back={back}>
        {results.answer ? (
          <ErrorState detail={text.notShown} />
        ) : results.error ? (
          <Failure error={results.error} onRetry={results.askAgain} />
        ) : (
          <Loading />
        )}
      </Screen>
    );
  }
  const title = friend ? text.shotsOf({ name: isolate(friend.player.name) }) : whose ? text.solution : text.yourShots;
  return (
    <ReplayView
      title={title}
      record={record}
      names={[friend?.player.name ?? (whose ? localText.computer : (ownName ?? text.you))]}
      seat={whose ? null : 0}
      back={back}
      explorable
    />
  );
}

function OneDay({ date }: { date: string }): VNode {
  const { part } = useRoute().params;
  const board = useMemo(() => dailyBoard(dayOf(date)), []);
  const player = useProfile()?.player.id;
  const saved = attempts.value[date];
  const results = useAnswer(
    () => client.request('GET', '/api/daily/:date/results', { params: { date } }),
    [player, ownAccount.outbox.of('score', date).length, saved?.score],
  );
  // The last shot is saved before it has been seen.
  const [hasSeenEnd, setSeenEnd] = useState(Boolean(saved?.score));

  const counted = results.answer?.mine;
  const playedTwice = Boolean(counted && saved?.score && counted.score !== saved.score);
  const own = counted && (!saved?.score || playedTwice) ? counted : hasSeenEnd && saved;
  if (!own)
    return part ? (
      <Redirect to={`/daily/${date}`} />
    ) : (
      <FirstTry date={date} board={board} onFinished={() => setSeenEnd(true)} />
    );
  if (part === 'practise') return <Practice date={date} board={board} />;
  if (part === 'replay') return <Shots date={date} board={board} own={own.actions} results={results} />;
  const attempt = { ...own, streak: Math.max(own.streak, counted?.streak ?? 0) };
  return <DailyResult date={date} board={board} attempt={attempt} playedTwice={playedTwice} results={results} />;
}

export default function DailyScreen(): VNode {
  const { date } = useRoute().params;
  // The date goes in the address, so that a board begun before midnight is finished after it.
  if (!date) return <Redirect to={`/daily/${today()}`} />;
  const day = dayOf(date);
  const exists =
    Number.isInteger(day) && day >= 0 && dateOf(day) === date && (day <= dayOf(today()) || attempts.value[date]);
  if (exists) return <OneDay key={date} date={date} />;
  return (
    <Screen title={text.title}>
      <EmptyState icon="clock" {...text.noBoard}>
        <Button variant="primary" href="/daily">
          {text.toToday}
        </Button>
      </EmptyState>
    </Screen>
  );
}
