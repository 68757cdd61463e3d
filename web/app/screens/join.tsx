import type { VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso/router';
import { ApiError } from '../../../client/internal.ts';
import { CODE_LENGTH, isForCompetition } from '../../../common/codes.ts';
import { readCode } from '../../../shared-sim/internal.ts';
import { useDraft } from '../../account/drafts.ts';
import { client, useProfile } from '../../account/identity.ts';
import { AlreadyPlay, NameForm } from '../../account/name-form.tsx';
import { LeaveSwitch } from '../../account/seats/leave.tsx';
import { LanguagePicker } from '../../core/language-picker.tsx';
import { Failure } from '../../core/network/failure.tsx';
import { useAnswer } from '../../core/network/use-answer.ts';
import { matchHref } from '../../core/network/views.ts';
import { inviteText } from '../../core/text/invite.ts';
import { isolate } from '../../core/text/isolate.ts';
import { Button } from '../../core/ui/button.tsx';
import { lazyScreen } from '../../core/ui/lazy-screen.tsx';
import { withoutPunctuation } from '../../core/ui/pasted-link.ts';
import { Redirect } from '../../core/ui/redirect.ts';
import { Screen } from '../../core/ui/screen.tsx';
import { EmptyState, Loading } from '../../core/ui/states.tsx';
import { headStartOn } from '../../game/setup/head-start.ts';
import { CodeForm, NoSuchInvite } from '../../online/invite/code-form.tsx';
import { TermsCard } from '../../online/invite/terms.tsx';

const text = inviteText.join;
const CompetitionInvitation = lazyScreen(() => import('../../competitions/invitation.tsx'));

/** Opening the link only looks, since chat apps open every link they see. It takes a tap to take the seat. */
function Invitation({ code }: { code: string }): VNode {
  const { route } = useLocation();
  const profile = useProfile();
  const {
    answer: invite,
    error,
    askAgain,
  } = useAnswer(() => client.request('GET', '/api/invites/:code', { params: { code }, retries: 1 }), []);

  const [allows, setAllows] = useDraft(`seat-link:${code}`, true);
  // A typed code may be a stranger's, so it gives no leave.
  const asksLeave = invite?.seats === 2 && readCode(code).length === CODE_LENGTH.inviteToken;

  async function join(): Promise<void> {
    try {
      route(matchHref(await client.join(code, { seatLink: asksLeave ? allows : undefined })), true);
    } catch (refusal) {
      if (refusal instanceof ApiError && refusal.status === 409) askAgain();
      throw refusal;
    }
  }

  if (error?.status === 404) return <NoSuchInvite error={error} />;
  if (error) return <Failure error={error} onRetry={askAgain} />;
  if (!invite) return <Loading />;
  if (invite.currentMatchId) return <Redirect to={matchHref({ id: invite.currentMatchId })} />;

  const startOwn = <Button href="/new">{text.startOwn}</Button>;
  if (invite.status === 'cancelled') {
    return (
      <EmptyState
        icon="flag"
        title={text.cancelled.title}
        detail={text.cancelled.detail({ reason: invite.cancelReason ?? 'other' })}
      >
        {startOwn}
      </EmptyState>
    );
  }
  if (invite.freeSeats === 0) {
    return (
      <EmptyState icon="key" title={text.full.title} detail={text.full.detail}>
        <AlreadyPlay label={text.full.action} />
        {startOwn}
      </EmptyState>
    );
  }
  if (invite.status === 'over') {
    return (
      <EmptyState icon="flag" title={text.over.title} detail={text.over.detail({ name: isolate(invite.host) })}>
        {startOwn}
      </EmptyState>
    );
  }
  return (
    <>
      <TermsCard heading={text.from({ name: isolate(invite.host) })} terms={invite} headStart={headStartOn(invite)} />
      <NameForm action={text.action} icon="play" onSubmit={join}>
        {asksLeave && <LeaveSwitch name={invite.host} checked={allows} onChange={setAllows} />}
      </NameForm>
      {profile ? (
        <p class="invite-footer muted small user-text">{text.joiningAs({ name: isolate(profile.player.name) })}</p>
      ) : (
        <AlreadyPlay />
      )}
    </>
  );
}

export default function Join(): VNode {
  const { code } = useRoute().params;
  if (code && code !== withoutPunctuation(code))
    return <Redirect to={`/join/${withoutPunctuation(code)}${location.hash}`} />;
  if (code && isForCompetition(readCode(code))) return <CompetitionInvitation />;
  return (
    <Screen title={code ? text.title : text.codeTitle}>
      {code ? <Invitation key={code} code={code} /> : <CodeForm />}
      <LanguagePicker hideLabel />
    </Screen>
  );
}
