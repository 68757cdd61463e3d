// Where a member's own link leads. Opening it only looks: it takes a tap to take the place.
import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { MemberInvite } from '../../api/competitions/schemas.ts';
import {
  changeProfile,
  client,
  deviceTimeZone,
  profileStatus,
  refreshProfile,
  signedIn,
  useProfile,
} from '../account/identity.ts';
import { Failure } from '../core/network/failure.tsx';
import { useAnswer } from '../core/network/use-answer.ts';
import { competitionText } from '../core/text/competitions.ts';
import { fixtureText } from '../core/text/fixture.ts';
import { isolate } from '../core/text/isolate.ts';
import { memberText } from '../core/text/members.ts';
import { onlineText } from '../core/text/online.ts';
import { Button } from '../core/ui/button.tsx';
import { Redirect } from '../core/ui/redirect.ts';
import { EmptyState, Loading, Notice } from '../core/ui/states.tsx';
import { RequestForm } from './request-form.tsx';
import { CompetitionTerms, Rules } from './terms.tsx';

const text = memberText.claim;

type LinkProps = { code: string; seatKey: string };

function Place({ invite, seatKey }: { invite: MemberInvite; seatKey: string }): VNode {
  const { route, path } = useLocation();
  const own = useProfile()?.player;
  const seated = signedIn.value;
  const { player, unclaimed, entered, competitionId } = invite;
  const name = { name: isolate(player.name) };
  if (profileStatus.value === 'not-yet') return <Loading />;
  if (own?.id === player.id) return <Redirect to={`/c/${competitionId}`} />;

  async function take(): Promise<void> {
    // A seat that another link gave is only borrowed, and that link will give it again.
    if (seated?.byKey && seated.player.id !== player.id) {
      await client.request('DELETE', '/api/me/devices/:id', { params: { id: seated.byKey.deviceId } });
    }
    await client.claimPlace(seatKey);
    await refreshProfile();
    // A time zone that the server does not know is no reason to stop anyone playing.
    if (unclaimed && !own) await changeProfile({ timeZone: deviceTimeZone() }).catch(refreshProfile);
    route(`/c/${competitionId}`, true);
  }
  return (
    <>
      <CompetitionTerms {...invite} />
      {own && entered ? (
        <>
          <Notice>{text.entered({ ...name, own: isolate(own.name) })}</Notice>
          <Button variant="primary" icon="trophy" href={`/c/${competitionId}`}>
            {fixtureText.open({ name: isolate(invite.name) })}
          </Button>
        </>
      ) : own && !unclaimed ? (
        <Notice tone="warn">{text.taken(name)}</Notice>
      ) : (
        <RequestForm action={own ? text.asSelf({ name: isolate(own.name) }) : text.action(name)} run={take}>
          <h2 class="user-text">{text.yours(name)}</h2>
          {unclaimed && (
            <p class="muted small">
              {text.leave} {competitionText.join.watched}
            </p>
          )}
        </RequestForm>
      )}
      {!own && (
        <Button variant="quiet" icon="key" href={`/link?${new URLSearchParams({ next: path })}#${seatKey}`}>
          {onlineText.alreadyPlay}
        </Button>
      )}
      <Rules kind={invite.kind} />
    </>
  );
}

/** Someone who is signed in and has a place needs no key, so a link that has ended still takes them there. */
function Ended({ code }: LinkProps): VNode {
  const { answer, error, askAgain } = useAnswer(
    () => client.request('GET', '/api/competition-invites/:code', { params: { code } }),
    [],
  );
  if (answer?.competitionId) return <Redirect to={`/c/${answer.competitionId}`} />;
  if (error?.temporary) return <Failure error={error} onRetry={askAgain} />;
  return answer || error ? <EmptyState icon="key" {...text.gone} /> : <Loading />;
}

export function MemberInvitation(props: LinkProps): VNode {
  const { seatKey } = props;
  const look = () => client.request('POST', '/api/member-links', { body: { seatKey }, retries: 1 });
  const { answer: invite, error, askAgain } = useAnswer(look, [seatKey]);
  if (error) return error.temporary ? <Failure error={error} onRetry={askAgain} /> : <Ended {...props} />;
  return invite ? <Place invite={invite} seatKey={seatKey} /> : <Loading />;
}
