import type { VNode } from 'preact';
import { useLocation, useRoute } from 'preact-iso/router';
import { CODE_LENGTH } from '../../common/codes.ts';
import { readCode } from '../../shared-sim/internal.ts';
import { useDraft } from '../account/drafts.ts';
import { client, useProfile } from '../account/identity.ts';
import { AlreadyPlay, NameForm } from '../account/name-form.tsx';
import { LanguagePicker } from '../core/language-picker.tsx';
import { Failure } from '../core/network/failure.tsx';
import { useAnswer } from '../core/network/use-answer.ts';
import { competitionText as text } from '../core/text/competitions.ts';
import { memberText } from '../core/text/members.ts';
import { Switch, TextField } from '../core/ui/fields.tsx';
import { Redirect } from '../core/ui/redirect.ts';
import { Screen } from '../core/ui/screen.tsx';
import { EmptyState, Loading, Notice } from '../core/ui/states.tsx';
import { NoSuchInvite } from '../online/invite/code-form.tsx';
import { MemberInvitation } from './member-invitation.tsx';
import { isDoubles } from './shown.ts';
import { CompetitionTerms, Rules } from './terms.tsx';

/** As with a match, opening the link only looks. */
function Invitation({ code }: { code: string }): VNode {
  const { route } = useLocation();
  const profile = useProfile();
  // A short code may have been guessed or overheard, so there the leave is not assumed.
  const isTyped = readCode(code).length === CODE_LENGTH.competition;
  const [partner, setPartner] = useDraft(`partner:${code}`, '');
  const [seatLink, setSeatLink] = useDraft(`seat-link:${code}`, !isTyped);
  const look = () => client.request('GET', '/api/competition-invites/:code', { params: { code }, retries: 1 });
  const { answer: invite, error, askAgain } = useAnswer(look, []);
  const enter = async (): Promise<void> =>
    route(`/c/${(await client.enterCompetition(code, { seatLink, partner: partner.trim() || undefined })).id}`, true);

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
        {isDoubles(invite) && (
          <TextField
            label={memberText.pairs.name}
            hint={memberText.pairs.nameHint}
            value={partner}
            onInput={setPartner}
            autocapitalize="words"
            autocomplete="off"
          />
        )}
        <Switch label={memberText.claim.allow} checked={seatLink} onChange={setSeatLink} />
        <Rules kind={invite.kind} />
      </NameForm>
      {!profile && <AlreadyPlay />}
    </>
  );
}

export default function CompetitionInvitation(): VNode {
  const { code } = useRoute().params;
  // A chat app may have taken the punctuation after a link for part of it.
  const seatKey = /^#(\w+)/.exec(location.hash.toLowerCase())?.[1];
  return (
    <Screen title={text.title}>
      {seatKey ? <MemberInvitation code={code} seatKey={seatKey} /> : <Invitation key={code} code={code} />}
      <LanguagePicker hideLabel />
    </Screen>
  );
}
