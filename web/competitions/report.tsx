import type { VNode } from 'preact';
import { client } from '../account/identity.ts';
import { isOffered } from '../account/offered.ts';
import { isolate } from '../core/text/isolate.ts';
import { reportText } from '../core/text/report.ts';
import { Disclosure } from '../core/ui/fields.tsx';
import { ReportButton, Reporting } from '../online/report.tsx';
import type { MemberProps } from './shown.ts';

/** The organiser comes first. A name that nobody has claimed is of the organiser's writing too. */
export function ReportSomeone({ view: { id, organiser, entrants }, me }: MemberProps): VNode | null {
  const members = entrants.flatMap(({ players }) => players).filter((each) => !each.unclaimed && !each.deleted);
  const people = [...(organiser ? [organiser] : []), ...members.filter((each) => each.id !== organiser?.id)];
  const others = people.filter((each) => each.id !== me);
  if (others.length === 0 || !isOffered('report')) return null;
  return (
    <>
      <Disclosure summary={reportText.someone}>
        {organiser && organiser.id !== me && (
          <p class="muted small user-text">{reportText.inCompetition({ name: isolate(organiser.name) })}</p>
        )}
        <div class="row">
          {others.map((player) => (
            <ReportButton key={player.id} client={client} player={player} competitionId={id} />
          ))}
        </div>
      </Disclosure>
      <Reporting />
    </>
  );
}
