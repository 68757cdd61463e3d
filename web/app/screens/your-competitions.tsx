import './your-competitions.css';
import type { VNode } from 'preact';
import { FailedSection } from '../../core/network/failure.tsx';
import { moreText } from '../../core/text/more.ts';
import { Icon } from '../../core/ui/icon.tsx';
import { Name } from '../../core/ui/name.tsx';
import { useCompetitions } from '../home/competition-list.ts';

/** A line for each, past ones too, and nothing if there are none. */
export function YourCompetitions(): VNode | null {
  const { competitions, error } = useCompetitions(true);
  if (competitions.length === 0) return <FailedSection title={moreText.competitions} error={error} />;
  return (
    <nav class="card link-list your-competitions" aria-label={moreText.competitions}>
      {competitions.map(({ id, name, stage }) => (
        <a key={id} href={`/c/${id}`}>
          <Icon name="trophy" />
          <Name>{name}</Name>
          <span class="badge">{stage}</span>
        </a>
      ))}
    </nav>
  );
}
