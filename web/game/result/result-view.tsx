import type { ComponentChildren, VNode } from 'preact';
import { describeFailure } from '../../core/text/failure.ts';
import { Name } from '../../core/ui/name.tsx';
import { GreatShots } from '../share/great-shots.tsx';
import './result.css';
import { useLocation } from 'preact-iso/router';
import { endingOf, type MatchEnding } from '../../../common/ending.ts';
import { type Match, type MatchRecord, type Step, type Team, teamOf } from '../../../shared-sim/internal.ts';
import { endingInWords } from '../../core/text/ending.ts';
import { replayText } from '../../core/text/replay.ts';
import { resultText as text } from '../../core/text/result.ts';
import { together } from '../../core/text/values.ts';
import { Button } from '../../core/ui/button.tsx';
import { Icon } from '../../core/ui/icon.tsx';
import { ErrorState } from '../../core/ui/states.tsx';
import { usePlaythrough } from '../replay/playthrough.ts';
import { type Figures, figuresOf } from './figures.ts';
import { decidedBy } from './score.ts';

type Row = { label: string; cells: ComponentChildren[] };

/** Partners go on a line each, so that a long name does not crowd out the other. */
function TeamNames({ names }: { names: string[] }): VNode {
  return (
    <span class="team-names">
      {names.map((name, index) => (
        <Name key={index}>{name}</Name>
      ))}
    </span>
  );
}

/** A table with a column for each team. */
function Comparison({ caption, teams, rows }: { caption: string; teams: string[][]; rows: Row[] }): VNode {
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

type ResultViewProps = {
  record: MatchRecord;
  /** By seat. */
  names: string[];
  /** The viewer's seat, or null for someone looking on and for a shared device. */
  seat: number | null;
  /** The server's, for a match that it holds. */
  ending?: MatchEnding | null;
  /** What to do next, shown under the score. */
  children?: ComponentChildren;
};

const teamsOf = ({ setup }: Match): Team[] => (setup.seats === 1 ? [0] : [0, 1]);

function headline(
  { setup, points }: Match,
  ending: MatchEnding | null,
  teamNames: string[][],
  seat: number | null,
): string {
  if (!ending) return text.unfinished;
  const { winner } = ending;
  if (setup.rules === 'practice') return winner === null ? text.notCleared : text.cleared({ score: points[0] });
  if (winner === null) return text.draw;
  if (seat !== null && teamOf(seat) === winner) return text.youWin;
  return text.wins({ count: teamNames[winner].length, names: together(teamNames[winner]) });
}

function boardRows(steps: Step[], teams: Team[]): Row[] {
  const boards = steps.flatMap(({ outcome: { board } }) => (board && board.winner !== null ? [board] : []));
  return boards.map(({ winner, points }, index) => ({
    label: text.board({ number: index + 1 }),
    cells: teams.map(
      (team) => team === winner && <span class="badge">{points > 0 ? text.points({ points }) : text.won}</span>,
    ),
  }));
}

function figureRows(steps: Step[], teams: Team[]): Row[] {
  const figures = teams.map((team) => figuresOf(steps, (seat) => teamOf(seat) === team));
  const row = (label: string, cell: (of: Figures) => string | number): Row => ({ label, cells: figures.map(cell) });
  return [
    row(text.potRate, ({ pots, shots }) => (shots ? text.percent({ share: pots / shots }) : '–')),
    row(text.longestRun, ({ longestRun }) => longestRun),
    row(text.coins, ({ coins }) => coins),
    row(text.shots, ({ shots }) => shots),
    row(text.fouls, ({ fouls }) => fouls),
  ];
}

/** Who won, the score by board and a few figures. It goes inside a `Screen`, at `…/result` beside a `…/replay`. */
export function ResultView({ record, names, seat, children, ...told }: ResultViewProps): VNode {
  const played = usePlaythrough(record);
  const { path } = useLocation();
  if (!played.ok) return <ErrorState detail={describeFailure(played)} />;
  if (played.fault) return <ErrorState detail={describeFailure(played.fault)} />;

  const { steps, latest } = played;
  const teams = teamsOf(latest);
  const teamNames = teams.map((team) => names.filter((_, at) => teamOf(at) === team));
  const ending = told.ending ?? endingOf({ state: latest, forfeitedBy: steps.at(-1)?.action.seat });
  const winner = ending?.winner ?? null;
  const isCheered = winner !== null && (seat === null || teamOf(seat) === winner);
  const reason = ending && endingInWords(ending, names, seat).detail;
  const replayHref = path.replace(/result$/, 'replay');
  const unit = decidedBy(latest);
  const boards = boardRows(steps, teams);
  return (
    <div class="stack loose">
      <div class={isCheered ? 'result-banner cheered' : 'result-banner'}>
        <span class="disc result-medal">
          <Icon name={isCheered ? 'crown' : 'flag'} />
        </span>
        <h2 class="user-text">{headline(latest, ending, teamNames, seat)}</h2>
        {reason && <p class="user-text">{reason}</p>}
        {teams.length === 2 && ending?.uncounted !== 'overturned' && (
          <p class="result-score">
            {teams.map((team) => (
              <span key={team} class={team === winner ? 'winner' : undefined}>
                <TeamNames names={teamNames[team]} /> <b>{latest[unit][team]}</b>
              </span>
            ))}
            <small>{text.units[unit]}</small>
          </p>
        )}
      </div>
      {children && <div class="stack">{children}</div>}
      <GreatShots steps={steps} latest={latest} names={names} replayHref={replayHref} />
      {teams.length === 2 && steps.some(({ before }) => before.broken) && (
        <Button icon="bulb" href={`${replayHref}?review`}>
          {replayText.review.open}
        </Button>
      )}
      {teams.length === 2 && boards.length > 0 && <Comparison caption={text.byBoard} teams={teamNames} rows={boards} />}
      <Comparison caption={text.figures} teams={teamNames} rows={figureRows(steps, teams)} />
    </div>
  );
}
