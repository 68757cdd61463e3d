import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { DailyBoard, Match, Step } from '../../../shared-sim/internal.ts';
import { ownAccount } from '../../account/own-account.ts';
import { storageProblem } from '../../core/storage/store.ts';
import { dailyText as text } from '../../core/text/daily.ts';
import { localText } from '../../core/text/local.ts';
import { noonOf } from '../../core/text/values.ts';
import { IconButton } from '../../core/ui/button.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { PlayScreen } from '../../game/play/play-screen.tsx';
import { type Playthrough, playOn } from '../../game/replay/playthrough.ts';
import { LocalSession } from '../../game/session/local-session.ts';
import { resumable } from '../local/resumable.ts';
import { attempts, saveAttempt, streakBefore, today } from './days.ts';

export type Day = { date: string; board: DailyBoard };

function sessionFrom({ start, steps }: Playthrough, onChange: (steps: Step[], latest: Match) => void): LocalSession {
  return new LocalSession({ start, steps, seats: [{ name: text.you }], longestGuide: 'short', onChange });
}

/** The attempt that counts. It has no undo and no way to start again. */
export function FirstTry({ date, board, onFinished }: Day & { onFinished(): void }): VNode {
  const saved = attempts.value[date];
  const problem = storageProblem.value;
  const [round, setRound] = useState(0);
  const session = useMemo(() => {
    const streak = saved?.streak ?? (date === today() ? streakBefore(date) + 1 : 0);
    return sessionFrom(playOn(board.setup, saved?.actions ?? []), (steps, { result, points }) => {
      const actions = steps.map(({ action }) => action);
      if (result) ownAccount.outbox.add({ kind: 'score', date, actions });
      saveAttempt(date, { actions, score: result ? points[0] : 0, streak });
    });
  }, [round]);
  // Another tab has played on.
  useEffect(() => {
    if (saved && saved.actions.length > session.timeline.latest.peek().seq) setRound((before) => before + 1);
  }, [saved]);
  return (
    <PlayScreen
      title={text.title}
      goal={text.goal({ date: noonOf(date), par: board.par })}
      session={session}
      banner={
        problem ? (
          <Notice tone="warn">{localText.storage[problem]}</Notice>
        ) : (
          <Notice icon="target">{text.firstTry}</Notice>
        )
      }
      onFinished={onFinished}
    />
  );
}

export function Practice({ date, board }: Day): VNode {
  const { route } = useLocation();
  const [round, setRound] = useState(0);
  const session = useMemo(() => {
    const { actions, onChange } = resumable('practice-of-daily', date, round === 0);
    return sessionFrom(playOn(board.setup, actions), onChange);
  }, [round]);
  return (
    <PlayScreen
      title={text.title}
      goal={text.goal({ date: noonOf(date), par: board.par })}
      session={session}
      backHref={`/daily/${date}`}
      banner={<Notice>{text.practising}</Notice>}
      actions={<IconButton icon="again" label={text.startAgain} onClick={() => setRound(round + 1)} />}
      onFinished={() => route(`/daily/${date}?practised=${session.timeline.latest.peek().points[0]}`, true)}
    />
  );
}
