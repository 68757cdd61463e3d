import type { VNode } from 'preact';
import { competitionText } from '../core/text/competitions.ts';
import { locale } from '../core/text/messages.ts';
import { Name } from '../core/ui/name.tsx';
import { Section } from '../core/ui/screen.tsx';
import { Marks } from './entrants.tsx';
import { durations, type Entrant, findEntrant, nameOf, ownEntrant, type Shown, type ShownProps } from './shown.ts';

const text = competitionText.table;
const COLUMNS = ['played', 'won', 'difference', 'points'] as const;

type TableProps = ShownProps & { rows?: Shown['standings'] };

export function LeagueTable({ view, me, rows = view.standings }: TableProps): VNode {
  const own = ownEntrant(view, me)?.id;
  const through = view.kind === 'groups' ? view.fixtures.flatMap(({ group, players }) => (group ? [] : players)) : [];
  const timed = rows.filter(({ byTime }) => byTime);
  const times = durations(timed.map(({ waitedSeconds }) => waitedSeconds));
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
          {rows.map((row) => (
            <tr key={row.playerId} class={row.playerId === own ? 'own' : undefined}>
              <td class="seed">{row.place}</td>
              <th scope="row">
                <Name>{nameOf(view, row.playerId)}</Name> <Marks entrant={findEntrant(view, row.playerId) as Entrant} />
                {through.includes(row.playerId) && <span class="entrant-mark">{text.through}</span>}
                {row.byTime && <div class="entrant-mark">{text.time({ time: times[timed.indexOf(row)] })}</div>}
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

/** The reader's own group comes first. */
export function GroupTables({ view, me }: ShownProps): VNode {
  const own = ownEntrant(view, me)?.id;
  const groups = view.groups.map((rows, index) => ({
    rows,
    group: index + 1,
    isOwn: rows.some((row) => row.playerId === own),
  }));
  return (
    <div class="group-tables">
      {groups
        .sort((a, b) => Number(b.isOwn) - Number(a.isOwn))
        .map(({ rows, group }) => (
          <Section key={group} title={competitionText.group({ group })} plain>
            <LeagueTable view={view} me={me} rows={rows} />
          </Section>
        ))}
    </div>
  );
}
