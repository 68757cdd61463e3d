// Picks the sentences that are said after each action: what happened, and why anything came back.
import type { Step, Team, Verdict } from '../../../shared-sim/internal.ts';
import {
  BREAK_TRIES,
  coinsDown,
  coinsOf,
  colourOf,
  colourOfTeam,
  nextSeat,
  otherTeam,
  ownsColours,
  QUEEN,
  teamOf,
  teamOfCoin,
} from '../../../shared-sim/internal.ts';
import { isolate } from './isolate.ts';
import { outcomeText as text } from './outcome.ts';

/** By seat. A seat with no name is called "Player 2" and so on. */
type Names = readonly (string | null | undefined)[];
type Described = Omit<Step, 'hash'>;

/** One side of the board, as the viewer would speak of it. */
type Party = { who: 'you' | 'other'; whose: 'ours' | 'other'; name: string };
type Scene = Described & { team: Team; actor: Party; party(team: Team): Party };
/** Or nothing, where there is nothing to say. */
type Sentence = string | false | null;

const SENTENCES: Record<Verdict, (scene: Scene) => Sentence[]> = {
  forfeited: ({ actor, action }) => [text[action.type === 'forfeit' ? action.reason : 'resigned'](actor)],
  reracked: () => [text.reracked],
  board_won: (scene) => [boardCause(scene), ...boardResult(scene, scene.team)],
  board_lost: (scene) => [boardCause(scene), ...boardResult(scene, otherTeam(scene.team))],
  placed: ({ actor, action, outcome }) => [
    (action.type === 'pass' ? text.dueReturned : text.duePlaced)({
      ...actor,
      colour: colourOf(outcome.returned[0].id),
    }),
  ],
  passed: (scene) => [
    text.tooLate(scene.actor),
    scene.outcome.queen === 'returned' && text.notCovered,
    ...aftermath(scene),
  ],
  break_retry: ({ after }) => [text.breakMissed({ tries: BREAK_TRIES - after.breakTries })],
  break_lost: ({ outcome }) => [outcome.foul ? text.breakFouled : text.breakLost],
  foul: (scene) => [
    text.foul({ ...scene.actor, foul: scene.outcome.foul ?? 'striker' }),
    ...foulCost(scene),
    ...aftermath(scene),
    again(scene),
  ],
  queen_covered: (scene) => [covered(scene), ...aftermath(scene)],
  queen_pending: (scene) => [
    (scene.outcome.own > 0 ? text.queenWithFirstCoin : text.queen)(scene.actor),
    ownsColours(scene.before.setup.rules) ? text.coverWithOwn(scene.actor) : text.coverWithAny,
    ...aftermath(scene),
  ],
  queen_early: (scene) => [text.queenEarly(scene.actor), ...aftermath(scene), again(scene)],
  queen_while_owing: (scene) => [text.queenWhileOwing, ...aftermath(scene)],
  queen_not_covered: (scene) => [text.notCovered, ...aftermath(scene)],
  last_coin_returned: (scene) => [pocketed(scene), ...aftermath(scene), again(scene)],
  due_paid: (scene) => [pocketed(scene), ...aftermath(scene), again(scene)],
  pocketed: (scene) => [pocketed(scene), again(scene)],
  pocketed_theirs: (scene) => [pocketed(scene), text.staysDown(scene.outcome)],
  missed: (scene) => [pocketed(scene)],
};

/** What an action did, for the player in `viewerSeat`, or with null for an onlooker or a shared device. */
export function verdict(step: Described, names: Names, viewerSeat: number | null): string {
  const { seat } = step.action;
  const team = teamOf(seat);
  const partyAt = (other: number): Party => ({
    who: other === viewerSeat ? 'you' : 'other',
    whose: viewerSeat !== null && teamOf(viewerSeat) === teamOf(other) ? 'ours' : 'other',
    name: isolate(names[other] || text.standIn({ number: other + 1 })),
  });
  const party = (wanted: Team): Party => {
    if (viewerSeat !== null && teamOf(viewerSeat) === wanted) return partyAt(viewerSeat);
    return partyAt(wanted === team ? seat : nextSeat(seat, step.before.setup.seats));
  };
  const sentences = SENTENCES[step.outcome.verdict]({ ...step, team, actor: partyAt(seat), party });
  return [...sentences, cameOut(step)].filter(Boolean).join(' ');
}

/** A striker that comes out has cost nothing, and nor has any coin once the board is over. */
function cameOut({ outcome: { escaped = [], board } }: Described): Sentence {
  const pieces = board ? [] : escaped.filter((id) => colourOf(id) !== 'striker');
  if (pieces.includes(QUEEN)) return text.queenCameOut;
  if (pieces.length > 1) return text.coinsCameOut({ count: pieces.length });
  return pieces.length === 1 && text.coinCameOut({ colour: colourOf(pieces[0]) });
}

function pocketed({ actor, before, outcome: { own, their } }: Scene): Sentence {
  if (own === 0) return their === 0 ? text.nothing(actor) : text.pocketedTheirs({ ...actor, their });
  return (ownsColours(before.setup.rules) && their > 0 ? text.pocketedBoth : text.pocketed)({ ...actor, own, their });
}

function again({ actor, before, outcome }: Scene): Sentence {
  return outcome.shootsAgain && before.setup.seats > 1 && text.again(actor);
}

function covered({ actor, before, outcome: { own } }: Scene): Sentence {
  const { rules } = before.setup;
  if (rules === 'practice') return (own > 0 ? text.queenAndCoins : text.queen)({ ...actor, own });
  return (rules === 'freestyle' ? text.coveredForPoints : text.covered)({ ...actor, own });
}

function foulCost({ actor, party, team, before, outcome: { own, penalty, queen } }: Scene): Sentence[] {
  if (before.setup.rules === 'practice') return [text.extraShot, queen && text.queenStays];
  const count = own + (penalty === 'coin' ? 1 : 0);
  // With no penalty there is nothing to tell apart from this shot's own coins.
  const coins = { ...actor, count, own: penalty === 'coin' ? own : 0 };
  const withNoCoin = queen === 'returned' ? text.queenBack : penalty !== 'due' && text.nothingToPay;
  return [
    count > 0 ? (queen === 'returned' ? text.queenAndCoinsBack : text.coinsBack)(coins) : withNoCoin,
    penalty === 'due' && text.owes(party(team)),
    queen === 'pending' && text.queenStillOpen,
  ];
}

/** The coins that come back for a reason other than this shot's foul. */
function aftermath({ party, before, outcome: { duesPaid, lastCoins } }: Scene): Sentence[] {
  const paid = ([0, 1] as const).map(
    (team) => duesPaid[team] > 0 && text.duesPaid({ ...party(team), count: duesPaid[team] }),
  );
  if (lastCoins.length === 0) return paid;
  const owner = ownsColours(before.setup.rules)
    ? party(teamOfCoin(before, lastCoins[0]))
    : { whose: 'nobody', name: '' };
  return [...paid, lastCoins.length > 1 ? text.lastCoinsBack : text.lastCoinBack(owner)];
}

function boardCause({ actor, team, before, outcome }: Scene): Sentence {
  const { rules } = before.setup;
  if (rules === 'practice') return null;
  if (rules === 'freestyle') return text.boardClear;
  const ownGone = coinsDown(before)[team] + outcome.own === coinsOf(before.setup)[team];
  if (rules === 'icf' && ownGone && before.queen.state === 'open' && !outcome.pocketed.includes(QUEEN)) {
    return text.lastBeforeQueen({ ...actor, colour: colourOfTeam(before, team) });
  }
  if (outcome.verdict === 'board_lost')
    return (outcome.foul === 'striker' ? text.theirLastAndStriker : text.theirLast)(actor);
  return (outcome.queen === 'covered' ? text.coveredWithLast : text.last)(actor);
}

function boardResult({ party, before, after, outcome }: Scene, winner: Team): Sentence[] {
  const { rules, seats } = before.setup;
  const won = { ...party(winner), points: outcome.board?.points ?? 0 };
  if (rules === 'practice') return [text.cleared(won)];
  if (rules === 'boards') return [(seats === 4 ? text.teamWins : text.wins)(won)];
  const tookGame = after.games[winner] > before.games[winner] && !after.result;
  return [(seats === 4 ? text.teamWinsPoints : text.winsPoints)(won), tookGame && text.takesGame];
}
