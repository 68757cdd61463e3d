import type { ComponentChildren, VNode } from 'preact';
import { competitionText } from '../core/text/competitions.ts';
import { memberText } from '../core/text/members.ts';
import { Name } from '../core/ui/name.tsx';
import { type Entrant, isDoubles, nameOf, type ShownProps } from './shown.ts';

const text = competitionText.entries;

/** What sets an entrant apart, wherever they are listed. */
export function Marks({ entrant, me }: { entrant: Entrant; me?: string }): VNode {
  return (
    <>
      {entrant.players.some(({ id }) => id === me) && <span class="badge">{competitionText.you}</span>}
      {entrant.coins && <span class="entrant-mark">{text.coins({ coins: entrant.coins })}</span>}
      {entrant.withdrawn && <span class="entrant-mark">{text.withdrawn}</span>}
    </>
  );
}

type ListProps = ShownProps & { onPick?(id: string): void; below?(entrant: Entrant): ComponentChildren };

/** By seed. */
export function EntrantList({ view, me, onPick, below }: ListProps): VNode {
  if (view.entrants.length === 0) return <p class="muted">{text.none}</p>;
  const Row = onPick ? 'button' : 'div';
  return (
    <ol class="plain-list card entrant-list">
      {view.entrants.map((entrant, index) => (
        <li key={entrant.id}>
          <Row class="entrant" onClick={onPick && (() => onPick(entrant.id))}>
            <span class="seed">{index + 1}</span>
            <Name>{nameOf(view, entrant.id)}</Name>
            <Marks entrant={entrant} me={me} />
            {isDoubles(view) && entrant.players.length < 2 && (
              <span class="entrant-mark">{memberText.pairs.alone}</span>
            )}
          </Row>
          {below?.(entrant)}
        </li>
      ))}
    </ol>
  );
}
