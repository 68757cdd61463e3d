import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { client } from '../account/identity.ts';
import { NotificationOffer } from '../account/notifications/offer.tsx';
import { competitionText } from '../core/text/competitions.ts';
import { isolate } from '../core/text/isolate.ts';
import { memberText } from '../core/text/members.ts';
import { momentOf } from '../core/text/values.ts';
import { Button } from '../core/ui/button.tsx';
import { Dialog } from '../core/ui/dialog.tsx';
import { Disclosure } from '../core/ui/fields.tsx';
import { Section } from '../core/ui/screen.tsx';
import { Notice } from '../core/ui/states.tsx';
import { InviteCard } from '../online/invite/invite-screen.tsx';
import { countUnopened } from './member-link.tsx';
import { Members } from './members.tsx';
import { mayOrganise } from './organiser.ts';
import { Plan } from './plan.tsx';
import { RequestForm } from './request-form.tsx';
import { isDoubles, type MemberProps } from './shown.ts';

const text = competitionText.entries;

function Start(props: MemberProps): VNode {
  const { view, change } = props;
  const [isAsking, setAsking] = useState(false);
  const unopened = countUnopened(view);
  return (
    <div class="sticky-action stack">
      <Button variant="primary" size="large" icon="play" disabled={!view.plan} onClick={() => setAsking(true)}>
        {text.start}
      </Button>
      {isAsking && (
        <Dialog title={text.confirmStart.title} onClose={() => setAsking(false)}>
          <RequestForm action={text.start} run={() => change(client.startCompetition(view.id))}>
            <Plan {...props} />
            <p>{text.confirmStart.detail}</p>
            {unopened > 0 && <Notice tone="warn">{memberText.link.atStart({ count: unopened })}</Notice>}
            {isDoubles(view) && view.entrants.some(({ players }) => players.length < 2) && (
              <p>{memberText.pairs.drawn}</p>
            )}
          </RequestForm>
        </Dialog>
      )}
    </div>
  );
}

/** A competition before its start: the invite, and who has entered. */
export function Entries(props: MemberProps): VNode {
  const { view } = props;
  const isOrganiser = mayOrganise(props);
  // A listed member who came by the open invite would be in twice, so it then steps back.
  const hasList = countUnopened(view) > 0 && isOrganiser;
  const invite = (
    <InviteCard
      code={view.code}
      token={view.inviteToken}
      message={competitionText.join.message({ name: isolate(view.name) })}
    />
  );
  return (
    <>
      {!isOrganiser && <Notice icon="clock">{text.waiting}</Notice>}
      {!isOrganiser && <NotificationOffer />}
      {!hasList && invite}
      <Section title={competitionText.entrantCount({ count: view.entrants.length })} plain>
        <Plan {...props} />
        <Members {...props} />
        {isOrganiser && <p class="muted small">{view.plan ? text.hint : text.tooFew}</p>}
        {view.expiresAt && <p class="muted small">{text.expires({ time: momentOf(view.expiresAt) })}</p>}
      </Section>
      {hasList && <Disclosure summary={memberText.list.others}>{invite}</Disclosure>}
      {isOrganiser && <Start {...props} />}
    </>
  );
}
