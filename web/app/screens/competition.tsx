import type { VNode } from 'preact';
import { useRoute } from 'preact-iso/router';
import { client, isSeatOnly, signedIn, useProfile } from '../../account/identity.ts';
import { NotificationOffer } from '../../account/notifications/offer.tsx';
import { Award } from '../../competitions/award.tsx';
import { Ending } from '../../competitions/ending.tsx';
import { Entries } from '../../competitions/entries.tsx';
import type { Watch } from '../../competitions/fixture-dialog.tsx';
import { WhoIsLate } from '../../competitions/late.tsx';
import { PartnersLink } from '../../competitions/member-link.tsx';
import { Members } from '../../competitions/members.tsx';
import { mayOrganise } from '../../competitions/organiser.ts';
import { OwnFixtures } from '../../competitions/own-fixtures.tsx';
import { About, Frame, Results } from '../../competitions/page.tsx';
import { ReportSomeone } from '../../competitions/report.tsx';
import type { MemberProps } from '../../competitions/shown.ts';
import { Extend, Tools } from '../../competitions/tools.tsx';
import { useCompetition } from '../../competitions/use-competition.ts';
import { competitionText as text } from '../../core/text/competitions.ts';
import { Disclosure } from '../../core/ui/fields.tsx';

function MembersPage(props: MemberProps): VNode {
  const { view, me } = props;
  const { id, status } = view;
  const organises = mayOrganise(props);
  const watch: Watch = (number) =>
    client.request('PUT', '/api/competitions/:id/fixtures/:number/watch-link', { params: { id, number }, retries: 2 });
  const entrants = status !== 'open' && (
    <Disclosure summary={text.entries.title}>
      <Members {...props} />
    </Disclosure>
  );
  return (
    <>
      {!isSeatOnly() && <PartnersLink {...props} />}
      {status === 'open' && <Entries {...props} />}
      <Ending view={view} me={me} />
      <OwnFixtures {...props} />
      {status === 'playing' && <NotificationOffer />}
      {organises && status === 'playing' && <WhoIsLate {...props} />}
      {organises && entrants}
      <Results
        view={view}
        me={me}
        watch={isSeatOnly() ? undefined : watch}
        roundTools={(round) => organises && status === 'playing' && <Extend {...props} round={round} />}
        fixtureTools={(fixture) => organises && <Award {...props} fixture={fixture} />}
      />
      <About view={view}>{!organises && entrants}</About>
      {!isSeatOnly() && <Tools {...props} />}
      <ReportSomeone {...props} />
    </>
  );
}

function OneCompetition({ id }: { id: string }): VNode {
  useProfile();
  const me = signedIn.value?.player.id;
  const asked = useCompetition(() => client.request('GET', '/api/competitions/:id', { params: { id } }), {
    competition: id,
  });
  const { answer: view, change } = asked;
  return <Frame {...asked}>{view && me && <MembersPage view={view} me={me} change={change} />}</Frame>;
}

export default function CompetitionScreen(): VNode {
  const { id } = useRoute().params;
  return <OneCompetition key={id} id={id} />;
}
