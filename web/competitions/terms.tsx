import type { VNode } from 'preact';
import type { CompetitionInvite } from '../../api/competitions/schemas.ts';
import { OFFERS } from '../../shared-sim/internal.ts';
import { competitionText as text } from '../core/text/competitions.ts';
import { isolate } from '../core/text/isolate.ts';
import { Disclosure } from '../core/ui/fields.tsx';
import { TermsCard } from '../online/invite/terms.tsx';

type Terms = Pick<CompetitionInvite, 'name' | 'kind' | 'match' | 'roundDays' | 'organiser' | 'entrantCount'>;

export function CompetitionTerms({ name, kind, match, roundDays, organiser, entrantCount }: Terms): VNode {
  const format = match.format ?? OFFERS[match.rules].defaultFormat;
  const facts = [text.kinds[kind], text.entrantCount({ count: entrantCount })];
  return (
    <TermsCard
      heading={isolate(name)}
      terms={{ ...match, format, seats: match.seats ?? 2, limit: text.daysARound({ days: roundDays }) }}
      headStart={null}
    >
      <p>{facts.join(' · ')}</p>
      {organiser && <p class="user-text">{text.organisedBy({ name: isolate(organiser) })}</p>}
    </TermsCard>
  );
}

export function Rules({ kind }: Pick<Terms, 'kind'>): VNode {
  return (
    <Disclosure summary={text.rules.title}>
      {([kind, ...(kind === 'groups' ? (['league'] as const) : []), 'finishBy', 'leaving', 'absent'] as const).map(
        (rule) => (
          <p key={rule}>{text.rules[rule]}</p>
        ),
      )}
    </Disclosure>
  );
}
