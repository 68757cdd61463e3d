import type { VNode } from 'preact';
import { useRoute } from 'preact-iso/router';
import type { LinkedTurn } from '../../../api/matches/links/routes.ts';
import { ApiError, type Client } from '../../../client/internal.ts';
import { ENGINE, sideOf, tableOf, teamOf } from '../../../shared-sim/internal.ts';
import { client, useProfile } from '../../account/identity.ts';
import { TakeSeat } from '../../account/seats/take-seat.tsx';
import { MiniBoard } from '../../board/mini-board.tsx';
import { LanguagePicker } from '../../core/language-picker.tsx';
import { Failure } from '../../core/network/failure.tsx';
import { useAnswer } from '../../core/network/use-answer.ts';
import { matchHref } from '../../core/network/views.ts';
import { matchText } from '../../core/text/match.ts';
import { onlineText } from '../../core/text/online.ts';
import { seatsText } from '../../core/text/seats.ts';
import { together } from '../../core/text/values.ts';
import { withoutPunctuation } from '../../core/ui/pasted-link.ts';
import { Redirect } from '../../core/ui/redirect.ts';
import { Screen } from '../../core/ui/screen.tsx';
import { EmptyState, Loading, Notice } from '../../core/ui/states.tsx';
import { Scoreboard } from '../../game/play/scoreboard.tsx';

const text = seatsText.turn;

const readTurn = (caller: Client, token: string): Promise<LinkedTurn> =>
  caller.request('GET', '/api/turns/:token', { params: { token }, retries: 2 });

/** The page has shown the challenge, so the one tap accepts it. If it cannot be accepted, the match's page says why. */
async function enter(holder: Client, token: string): Promise<string | null> {
  const { challenge, matchId, currentMatchId: id } = await readTurn(holder, token);
  if (challenge && id && id === matchId) {
    await holder.request('POST', '/api/matches/:id/acceptance', { params: { id }, retries: 2 }).catch((error) => {
      if (!(error instanceof ApiError)) throw error;
    });
  }
  return id;
}

function Turn({ token, turn }: { token: string; turn: LinkedTurn }): VNode {
  const { state, seat } = turn;
  const seats = turn.names.map((name) => ({ name: name ?? onlineText.freeSeat }));
  const rivals = seats.filter((_, at) => teamOf(at) !== teamOf(seat)).map(({ name }) => name);
  return (
    <Screen title={text.title({ names: together(rivals) })}>
      <div class="linked-turn">
        {state.setup.engine <= ENGINE && (
          <>
            <Scoreboard match={state} seats={seats} viewpoint={seat} />
            <MiniBoard
              table={tableOf(state.setup)}
              pieces={state.pieces}
              view={sideOf(seat, state.setup.seats)}
              size={400}
            />
          </>
        )}
        <p dir="auto" class="user-text">
          <strong>{turn.text}</strong>
        </p>
      </div>
      {turn.hosted && !location.hash ? (
        <Notice icon="key">{matchText.guest.noTicket}</Notice>
      ) : (
        <TakeSeat name={seats[seat].name} findMatch={(holder) => enter(holder, token)}>
          {turn.challenge && text.accepts}
        </TakeSeat>
      )}
      <LanguagePicker hideLabel />
    </Screen>
  );
}

/** A turn link. A browser that has a seat goes on to the current match, and any other is shown that turn's board. */
export default function TurnScreen(): VNode {
  useProfile();
  const token = withoutPunctuation(useRoute().params.token ?? '');
  const { answer, error, askAgain } = useAnswer(() => readTurn(client, token), [token]);
  if (answer?.currentMatchId) return <Redirect to={matchHref({ id: answer.currentMatchId })} />;
  if (answer && !error) return <Turn token={token} turn={answer} />;
  return (
    <Screen title={matchText.title}>
      {error?.status === 404 ? (
        <EmptyState icon="link" {...text.broken} />
      ) : error ? (
        <Failure error={error} onRetry={askAgain} />
      ) : (
        <Loading />
      )}
    </Screen>
  );
}
