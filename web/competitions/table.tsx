import type { VNode } from 'preact';
import { competitionText } from '../core/text/competitions.ts';
import { locale } from '../core/text/messages.ts';
import { Name } from '../core/ui/name.tsx';
import { Marks } from './entrants.tsx';
import { type Entrant, findEntrant, nameOf, type ShownProps } from './shown.ts';

const text = competitionText.table;
const COLUMNS = ['played', 'won', 'difference', 'points'] as const;

export function LeagueTable({ view, me }: ShownProps): VNode {
  return (
    <div class="card league-table">
      <table>
        <thead>
          <tr>
            <th scope="col">
              <span class="visually-hidden">{text.place}</span>
            </th>
            <th scope="col">{text.player}</th>
            {COLUMNS.map((column) => (
              <th key={column} scope="col">
                <abbr title={text.columns[column].full}>{text.columns[column].short}</abbr>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {view.standings.map((row) => (
            <tr key={row.playerId} class={row.playerId === me ? 'own' : undefined}>
              <td class="seed">{row.place}</td>
              <th scope="row">
                <Name>{nameOf(view, row.playerId)}</Name> <Marks entrant={findEntrant(view, row.playerId) as Entrant} />
              </th>
              {COLUMNS.map((column) => (
                <td key={column}>
                  {row[column].toLocaleString(locale(), {
                    signDisplay: column === 'difference' ? 'exceptZero' : 'auto',
                  })}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
