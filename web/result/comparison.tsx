import type { ComponentChildren, VNode } from 'preact';
import { Name } from '../ui/name.tsx';

export type Row = { label: string; cells: ComponentChildren[] };

/** Partners go on a line each, so that a long name does not crowd out the other. */
export function TeamNames({ names }: { names: string[] }): VNode {
  return (
    <span class="team-names">
      {names.map((name, index) => (
        <Name key={index}>{name}</Name>
      ))}
    </span>
  );
}

/** A table with a column for each team. */
export function Comparison({ caption, teams, rows }: { caption: string; teams: string[][]; rows: Row[] }): VNode {
  return (
    <div class="card comparison-card">
      <table class="comparison">
        <caption>{caption}</caption>
        <thead>
          <tr>
            <td />
            {teams.map((names, team) => (
              <th key={team} scope="col">
                <TeamNames names={names} />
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
