import type { VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso/router';
import { client, useProfile } from '../account/identity.ts';
import { AlreadyPlay, NameForm } from '../account/name-form.tsx';
import { LanguagePicker } from '../core/language-picker.tsx';
import { Failure } from '../core/network/failure.tsx';
import { useAnswer } from '../core/network/use-answer.ts';
import { competitionText as text } from '../core/text/competitions.ts';
import { Redirect } from '../core/ui/redirect.ts';
import { Screen } from '../core/ui/screen.tsx';
import { EmptyState, Loading, Notice } from '../core/ui/states.tsx';
import { NoSuchInvite } from '../online/invite/code-form.tsx';
import { CompetitionTerms, Rules } from './terms.tsx';

/** As with a match, opening the link only looks. */
function Invitation({ code }: { code: string }): VNode {
  const { route } = useLocation();
  const profile = useProfile();
  const look = () => client.request('GET', '/api/competition-invites/:code', { params: { code }, retries: 1 });
  const { answer: invite, error, askAgain } = useAnswer(look, []);
  const enter = async (): Promise<void> => route(`/c/${(await client.enterCompetition(code)).id}`, true);

  if (error)
    return error.status === 404 ? <NoSuchInvite error={error} /> : <Failure error={error} onRetry={askAgain} />;
  if (!invite) return <Loading />;
  if (invite.competitionId) return <Redirect to={`/c/${invite.competitionId}`} />;
  if (invite.status === 'cancelled') return <EmptyState icon="flag" {...text.cancelled} />;
  if (invite.status !== 'open' || invite.entrantCount >= invite.mostEntrants) {
    return (
      <EmptyState icon="key" {...(invite.status === 'open' ? text.join.full : text.join.closed)}>
        <AlreadyPlay />
      </EmptyState>
    );
  }
  return (
    <>
      <CompetitionTerms {...invite} />
      <Notice icon="eye">{text.join.watched}</Notice>
      <NameForm action={text.join.action} icon="trophy" onSubmit={enter}>
        <Rules kind={invite.kind} />
      </NameForm>
      {!profile && <AlreadyPlay />}
    </>
  );
}

export default function CompetitionInvitation(): VNode {
  const { code } = useRoute().params;
  return (
    <Screen title={text.title}>
      <Invitation key={code} code={code} />
      <LanguagePicker hideLabel />
    </Screen>
  );
}
