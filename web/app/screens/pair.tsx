import '../pair/pair.css';
import type { VNode } from 'preact';
import { useRoute } from 'preact-iso/router';
import { client } from '../../account/identity.ts';
import { Failure } from '../../core/network/failure.tsx';
import { useAnswer } from '../../core/network/use-answer.ts';
import { explain } from '../../core/network/use-task.ts';
import { isolate } from '../../core/text/isolate.ts';
import { onlineText } from '../../core/text/online.ts';
import { pairText as text } from '../../core/text/pair.ts';
import { Screen } from '../../core/ui/screen.tsx';
import { EmptyState, Loading, Notice } from '../../core/ui/states.tsx';
import { Reporting } from '../../online/report.tsx';
import { MatchRow } from '../home/match-row.tsx';
import { BlockAndReport, PlayAgain } from '../pair/actions.tsx';
import { PastMatches, Questions, titleOfGame } from '../pair/past.tsx';
import { Score } from '../pair/score.tsx';
import { BestShots } from '../pair/shots.tsx';

const REFRESH_MS = 10_000;

function Story({ playerId }: { playerId: string }): VNode {
  const ask = () => client.request('GET', '/api/me/opponents/:playerId/story', { params: { playerId } });
  const { answer: pair, error, askAgain } = useAnswer(ask, [], REFRESH_MS);
  if (!pair) {
    const isRefused = error && [401, 403, 404].includes(error.status) && error.code !== 'suspended';
    return (
      <Screen title={text.title}>
        {isRefused ? (
          <EmptyState icon="people" {...text.unknown} />
        ) : error ? (
          <Failure error={error} onRetry={askAgain} />
        ) : (
          <Loading />
        )}
      </Screen>
    );
  }
  const { player, current, blocked, wins, losses } = pair;
  // The lists below start again when a match has ended, or a block has changed what they hold.
  const listKey = [current.length, wins, losses, blocked].join();
  return (
    <Screen title={onlineText.list.youAnd({ name: isolate(player.name) })}>
      {error && <Notice tone="warn">{explain(error)}</Notice>}
      <div class="stack">
        <Score pair={pair} />
        {current.length > 0 && (
          <ul class="plain-list match-rows">
            {current.map((view) => (
              <MatchRow key={view.id} view={view} title={titleOfGame(view)} />
            ))}
          </ul>
        )}
        <PlayAgain pair={pair} />
      </div>
      <BestShots pair={pair} />
      {!pair.complete && <Notice icon="clock">{text.filling}</Notice>}
      <Questions key={`questions ${listKey}`} playerId={playerId} />
      <PastMatches key={`past ${listKey}`} playerId={playerId} />
      <BlockAndReport pair={pair} onChanged={askAgain} />
      <Reporting />
    </Screen>
  );
}

/** The page of the player and one opponent. */
export default function PairScreen(): VNode {
  const { playerId } = useRoute().params;
  return <Story key={playerId} playerId={playerId} />;
}
