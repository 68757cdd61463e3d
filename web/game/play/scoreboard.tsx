import './scoreboard.css';
import type { VNode } from 'preact';
import type { Match } from '../../../shared-sim/internal.ts';
import { playText } from '../../core/text/play.ts';
import { together } from '../../core/text/values.ts';
import { Icon } from '../../core/ui/icon.tsx';
import { Name } from '../../core/ui/name.tsx';
import type { SeatInfo } from '../session/session.ts';
import { Coin } from './coin.tsx';
import { type TeamScore, teamScoreOf, teamScores } from './team-scores.ts';

const text = playText.score;

type ScoreboardProps = {
  /** Whose it is, where a page has more than one. */
  label?: string;
  match: Match;
  seats: readonly SeatInfo[];
  /** This seat's team is shown first. */
  viewpoint: number;
  you?: number | null;
};

function Player({ info, acting, isYou }: { info: SeatInfo; acting: boolean; isYou: boolean }): VNode {
  const { name, presence } = info;
  return (
    <p class="player" aria-current={acting}>
      <Name>{name}</Name>
      {isYou && name.toLowerCase() !== text.you && <span class="player-you">{text.you}</span>}
      {presence && !isYou && (
        <span
          class={`presence ${presence}`}
          role="img"
          aria-label={text.presence[presence]}
          title={text.presence[presence]}
        />
      )}
    </p>
  );
}

function Tray({ colour, down, racked }: TeamScore): VNode {
  const empty = Array<'empty'>(Math.max(0, racked - down.length)).fill('empty');
  return (
    <div class="tray">
      {[...down, ...(colour ? empty : [])].map((kind, i) => (
        <Coin key={i} kind={kind} />
      ))}
    </div>
  );
}

function TeamCard({ teamScore, match, seats, you }: ScoreboardProps & { teamScore: TeamScore }): VNode {
  const { team, colour, down, racked, lead, owes, score, won } = teamScore;
  const acting = match.result ? -1 : match.turn;
  const badges = new Set(teamScore.seats.map((seat) => seats[seat]?.badge).filter(Boolean));
  const holdsQueen = match.queen.state !== 'open' && match.queen.team === team && match.setup.seats > 1;
  return (
    <div class={`team ${teamScore.seats.includes(acting) ? 'acting' : ''}`} data-team={team}>
      <div class="team-players">
        {teamScore.seats.map((seat) => (
          <Player key={seat} info={seats[seat] ?? { name: '' }} acting={seat === acting} isYou={seat === you} />
        ))}
      </div>
      <p class="team-score">
        <strong key={score.value}>{score.value}</strong>{' '}
        <span>{text.units[score.unit]({ n: score.value, racked })}</span>
      </p>
      <p class="team-coins">
        {colour && (
          <>
            <Coin kind={colour} />
            <span class="team-colour">{text.colours[colour]} </span>
          </>
        )}
        {score.unit === 'shots' && text.piecesLeft({ pieces: match.pieces.length })}
        {(score.unit === 'boards' || score.unit === 'points') && (
          <span>{lead === 0 ? text.down({ coins: down.length }) : text.downOf({ coins: down.length, racked })}</span>
        )}
      </p>
      <Tray {...teamScore} />
      <p class="team-tags">
        {[...badges].map((badge) => (
          <span key={badge} class="tag">
            {badge}
          </span>
        ))}
        {lead > 0 && <span class="tag head-start">{text.headStart}</span>}
        {won && won.value > 0 && (
          <span class="tag">
            {won.unit === 'games' ? text.gamesWon({ games: won.value }) : text.boardsWon({ boards: won.value })}
          </span>
        )}
        {owes > 0 && <span class="tag owing">{text.owes({ coins: owes })}</span>}
        {holdsQueen && (
          <span class={`tag queen ${match.queen.state}`}>
            <Icon name="crown" />
          </span>
        )}
      </p>
    </div>
  );
}

function Queen({ match, seats }: ScoreboardProps): VNode {
  const { queen } = match;
  const holders = queen.state === 'open' ? [] : teamScoreOf(match, queen.team).seats;
  return (
    <p class={`queen-state ${queen.state}`}>
      <Coin kind="queen" />
      <span class="queen-name">{text.queen} </span>
      <strong>{text.queenStates[queen.state]}</strong>
      {holders.length > 0 && (
        <span class="visually-hidden">
          {' '}
          {text.queenBy({ team: together(holders.map((seat) => seats[seat]?.name ?? '')) })}
        </span>
      )}
    </p>
  );
}

/** Who plays which colour, what they have down, what they owe, the queen's state and the score, as suits the rules. */
export function Scoreboard(props: ScoreboardProps): VNode {
  const [first, second] = teamScores(props.match, props.viewpoint);
  return (
    <section
      class={`scoreboard ${second ? '' : 'solo'}`}
      aria-label={[text.label, props.label].filter(Boolean).join(', ')}
      data-no-pull
    >
      <TeamCard {...props} teamScore={first} />
      {second && (
        <>
          <Queen {...props} />
          <TeamCard {...props} teamScore={second} />
        </>
      )}
    </section>
  );
}
