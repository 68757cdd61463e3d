import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { Player, View } from '../../../client/internal.ts';
import { teamOf } from '../../../shared-sim/internal.ts';
import { homeHref } from '../../account/place.ts';
import { ConfirmRequest } from '../../core/network/confirm-request.tsx';
import { attempt, useTask } from '../../core/network/use-task.ts';
import { seatName } from '../../core/network/views.ts';
import { inviteText } from '../../core/text/invite.ts';
import { isolate } from '../../core/text/isolate.ts';
import { onlineText } from '../../core/text/online.ts';
import { waysOutText } from '../../core/text/ways-out.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import { type Option, Segmented } from '../../core/ui/fields.tsx';
import { Name } from '../../core/ui/name.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { headStartOf } from '../../game/setup/head-start.ts';
import { CallBar } from '../call/call-bar.tsx';
import type { SessionProps } from '../match/online-session.ts';
import { LatestMessages, MessagesButton } from '../messages/previews.tsx';
import { CancelInvite, InviteCard } from './invite-screen.tsx';
import { arrangeTeams } from './teams.ts';

const text = inviteText.lobby;

const isRematch = (players: View['players']): boolean => players.some((player) => player?.pending);

/** Someone in the lobby, or a free seat. The host can take out anyone who came by the invite. */
function Place({ session, id, role }: SessionProps & { id: string | undefined; role?: string | false }): VNode {
  const [isRemoving, setRemoving] = useState(false);
  const { players, seat: own, host } = session.view.value;
  const seat = players.findIndex((each) => each !== null && each.id === id);
  const player = players[seat];
  if (!player) return <li class="free">{onlineText.freeSeat}</li>;
  const presence = session.live.presenceOf(seat);
  const status = seat === own ? text.you : player.pending ? text.invited : presence && text.presence[presence];
  const title = text.remove({ name: isolate(player.name) });
  const remove = (): Promise<unknown> => session.request('POST', '/removals', { player: player.id });
  return (
    <li>
      <Name>{player.name}</Name>
      <small>{[status, role].filter(Boolean).join(' · ')}</small>
      {own === host && seat !== own && !isRematch(players) && (
        <IconButton icon="close" label={title} onClick={() => setRemoving(true)} />
      )}
      {isRemoving && (
        <ConfirmRequest {...text.confirmRemove} title={title} run={remove} onClose={() => setRemoving(false)} />
      )}
    </li>
  );
}

/** `order` is the players' ids by the seats that they will play in. */
function Teams({ session, order }: SessionProps & { order: (string | undefined)[] }): VNode {
  return (
    <div class="teams">
      {[0, 1].map((team) => (
        <div key={team} class="card stack">
          <h2>{text.team({ number: team + 1 })}</h2>
          <ul class="plain-list">
            {[team, team + 2].map((seat) => (
              <Place key={order[seat] ?? seat} session={session} id={order[seat]} role={seat === 0 && text.breaks} />
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}

/** Until the host has started the match there are no teams, only those who have joined. */
function Roster({ session }: SessionProps): VNode {
  const { players, host } = session.view.value;
  return (
    <div class="teams roster">
      <div class="card stack">
        <h2>{text.players}</h2>
        <ul class="plain-list">
          {players.map((player, seat) => (
            <Place key={player?.id ?? seat} session={session} id={player?.id} role={seat === host && text.host} />
          ))}
        </ul>
      </div>
    </div>
  );
}

/** With everyone there, the host picks a partner and a breaker, which settles every seat. */
function ArrangeTeams({ session, players }: SessionProps & { players: Player[] }): VNode {
  const { host, state } = session.view.value;
  const ids = players.map(({ id }) => id);
  const [partner, setPartner] = useState(ids[(host + 2) % 4]);
  const [wanted, setBreaker] = useState(ids[0]);
  // Coins go by team, and the breaker's is the first. So under a head start the side that breaks cannot change.
  const { coins } = state.setup;
  const isSideFixed = coins !== undefined && coins[0] !== coins[1];
  const breakers = ids.filter((id) => !isSideFixed || [ids[host], partner].includes(id) === (teamOf(host) === 0));
  const breaker = breakers.includes(wanted) ? wanted : breakers[0];
  const task = useTask();
  const order = arrangeTeams(ids, ids[host], partner, breaker);
  const options = players.map(({ id, name }): Option<string> => ({ value: id, label: <Name>{name}</Name> }));
  return (
    <div class="stack loose arrange-teams">
      <Teams session={session} order={order} />
      <Segmented
        label={text.partner}
        options={options.filter(({ value }) => value !== ids[host])}
        value={partner}
        onChange={setPartner}
      />
      <Segmented
        label={text.breaker}
        options={options.filter(({ value }) => breakers.includes(value))}
        value={breaker}
        onChange={setBreaker}
      />
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      <Button
        variant="primary"
        size="large"
        icon="play"
        busy={task.busy}
        onClick={() => task.run(() => session.request('POST', '/start', { players: order }))}
      >
        {text.start}
      </Button>
    </div>
  );
}

/** A rematch is for these four, so it cannot go on without one of them. */
function LeaveRematch({ session }: SessionProps): VNode {
  const [isAsking, setAsking] = useState(false);
  const { leave, outcomes } = waysOutText;
  const run = (): Promise<unknown> => session.request('POST', '/resignation', { reason: 'left', outcome: 'cancels' });
  return (
    <>
      <Button variant="quiet" onClick={() => setAsking(true)}>
        {leave.action}
      </Button>
      {isAsking && <ConfirmRequest {...leave} detail={outcomes.cancels} run={run} onClose={() => setAsking(false)} />}
    </>
  );
}

/** Doubles before its first shot: who has come, and the host's choice of teams. */
export function Lobby({ session }: SessionProps): VNode {
  const { route } = useLocation();
  const view = session.view.value;
  const { players, seat, host, code } = view;
  const present = players.filter((player): player is Player => player !== null && !player.pending);
  const missing = players.length - present.length;
  const headStart = headStartOf(view.state.setup, (team) => ({ who: 'team', name: team + 1 }));
  const leave = async (): Promise<void> => {
    await session.client.request('DELETE', '/api/matches/:id/seat', { params: { id: session.id } });
    session.account.saved.forget(session.id);
    route('/', true);
  };
  return (
    <Screen
      title={inviteText.invite.doublesTitle}
      back={homeHref}
      actions={<MessagesButton conversation={session.conversation} />}
    >
      <CallBar session={session} />
      {headStart && <Notice>{headStart}</Notice>}
      {missing === 0 && seat === host ? (
        <ArrangeTeams key={present.map(({ id }) => id).join()} session={session} players={present} />
      ) : (
        <div class="stack">
          {isRematch(players) ? (
            <Teams session={session} order={players.map((player) => player?.id)} />
          ) : (
            <Roster session={session} />
          )}
          <Notice icon="clock">
            {missing > 0
              ? text.missing({ seats: missing })
              : text.awaitingHost({ name: isolate(seatName(view, host)) })}
          </Notice>
        </div>
      )}
      {code && <InviteCard code={code} />}
      <LatestMessages conversation={session.conversation} />
      {seat === host && <CancelInvite session={session} />}
      {seat !== host && isRematch(players) && <LeaveRematch session={session} />}
      {seat !== host && !isRematch(players) && homeHref && (
        <Button variant="quiet" onClick={() => attempt(leave)}>
          {text.leave}
        </Button>
      )}
    </Screen>
  );
}
