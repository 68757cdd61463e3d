import type { ComponentChildren, VNode } from 'preact';
import { Name } from '../ui/name.tsx';

export type Row = { label: string; cells: ComponentChildren[] };

/** A table with a column for each team. */
export function Comparison({ caption, teams, rows }: { caption: string; teams: string[]; rows: Row[] }): VNode {
  return (
    <div class="card">
      <table class="comparison">
        <caption>{caption}</caption>
        <thead>
          <tr>
            <td />
            {teams.map((name, team) => (
              <th key={team} scope="col">
                <Name>{name}</Name>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, cells }) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {cells.map((cell, team) => (
                <td key={team}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
