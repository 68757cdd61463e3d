import './top.css';
import type { VNode } from 'preact';
import { client, profile } from '../../account/identity.ts';
import { locale } from '../../core/text/messages.ts';
import { topText as text } from '../../core/text/top.ts';
import { IconButton } from '../../core/ui/button.tsx';
import { Name } from '../../core/ui/name.tsx';
import { reportAction } from '../../online/report.tsx';

type Ranked = { id?: string; name: string; you: boolean; score: number; detail?: string };

function Flag(player: { id: string; name: string }): VNode {
  const { label, onSelect } = reportAction({ client, player });
  return <IconButton icon="flag" class="ranking-flag" label={label} onClick={onSelect} />;
}

/** The rows come best first. Those with the same score share a rank. */
export function Ranking({ rows, scoreLabel }: { rows: Ranked[]; scoreLabel: string }): VNode {
  return (
    <div class="card ranking">
      <table>
        <thead>
          <tr>
            <th scope="col">{text.rank}</th>
            <th scope="col">{text.player}</th>
            <th scope="col">{scoreLabel}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, name, you, score, detail }, index) => {
            const rank = 1 + rows.findIndex((row) => row.score === score);
            return (
              <tr key={index} class={you ? 'you' : undefined}>
                <td>
                  <span class={`rank rank-${rank}`}>{rank}</span>
                </td>
                <th scope="row">
                  {id && !you && profile.value && <Flag id={id} name={name} />}
                  <Name>{name}</Name>
                  <span class="field-hint">{[you && text.you, detail].filter(Boolean).join(' · ')}</span>
                </th>
                <td>{score.toLocaleString(locale())}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
