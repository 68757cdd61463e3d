// The entrants, with all that the organiser does about them.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MemberLink } from '../../api/competitions/schemas.ts';
import { client } from '../account/identity.ts';
import { attempt } from '../core/network/use-task.ts';
import { memberText as text } from '../core/text/members.ts';
import { Button } from '../core/ui/button.tsx';
import { Disclosure } from '../core/ui/fields.tsx';
import { Name } from '../core/ui/name.tsx';
import { EntrantDialog } from './entrant-dialog.tsx';
import { EntrantList } from './entrants.tsx';
import { LinkDialog, SendLink, Unopened } from './member-link.tsx';
import { mayOrganise } from './organiser.ts';
import { RosterDialog } from './roster-dialog.tsx';
import { type Entrant, findEntrant, isDoubles, type MemberProps } from './shown.ts';

function Removed({ view, change }: MemberProps): VNode {
  return (
    <Disclosure summary={text.reinstate.removed}>
      {view.removed.map(({ id, name }) => (
        <div key={id} class="fixture-side">
          <Name>{name}</Name>
          <Button size="small" onClick={() => attempt(() => change(client.reinstateEntrant(view.id, id)))}>
            {text.reinstate.action}
          </Button>
        </div>
      ))}
    </Disclosure>
  );
}

export function Members(props: MemberProps): VNode {
  const { view, me, change } = props;
  const [picked, setPicked] = useState<string | null>(null);
  const [link, showLink] = useState<MemberLink | null>(null);
  const [isAdding, setAdding] = useState(false);
  // A removal can end a competition, and it can still be undone.
  const mayChange = !view.endedAt || (view.status === 'over' && view.entrants.some(({ withdrawn }) => withdrawn));
  if (!mayOrganise(props) || !mayChange) return <EntrantList view={view} me={me} />;

  const entrant = findEntrant(view, picked);
  const isOpen = view.status === 'open';
  const takesEntries = isOpen || view.takesLateEntries;
  const alone = view.entrants.filter(({ players }) => isDoubles(view) && players.length < 2);
  const unopenedIn = ({ players, withdrawn }: Entrant): VNode[] =>
    players
      .filter(({ unclaimed }) => unclaimed && !withdrawn && !view.endedAt)
      .map((player) => (
        <div key={player.id} class="unopened">
          {players.length > 1 && <Name>{player.name}</Name>}
          <span class="entrant-mark">{text.link.unopened}</span>
          <SendLink view={view} player={player} />
        </div>
      ));
  return (
    <div class="stack">
      {takesEntries && (
        <Button icon="plus" onClick={() => setAdding(true)}>
          {isOpen ? text.list.open : text.list.late}
        </Button>
      )}
      {!view.endedAt && <Unopened {...props} />}
      <EntrantList view={view} me={me} onPick={setPicked} below={unopenedIn} />
      {alone.length > 1 && (
        <Button onClick={() => attempt(() => change(client.pairPlayers(view.id)))}>{text.pairs.draw}</Button>
      )}
      {takesEntries && view.removed.length > 0 && <Removed {...props} />}
      {entrant && !link && (!view.endedAt || entrant.withdrawn) && (
        <EntrantDialog {...props} entrant={entrant} onLink={showLink} onClose={() => setPicked(null)} />
      )}
      {link && (
        <LinkDialog
          view={view}
          link={link}
          onClose={() => {
            showLink(null);
            setPicked(null);
          }}
        />
      )}
      {isAdding && <RosterDialog {...props} onClose={() => setAdding(false)} />}
    </div>
  );
}
