// A place that passes to someone else, or back to whoever left it.
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import {
  type Competition,
  type Draft,
  type Entrant,
  entrantOf,
  findMember,
  isDoubles,
  isInPlay,
  isKnockOut,
  type Member,
  seatingOf,
} from './competition.ts';
import { isFinal, makeTimeFor, requireCorrectable, sendThrough } from './corrections.ts';
import { withdraw } from './entries.ts';
import { haveBlock, isAlone } from './pairs.ts';
import { unsettle, walkOverIfImpossible } from './progress.ts';

/** The fixtures that they lost by leaving are played after all, but for those of a league's or a group's closed rounds. */
export function reinstate(draft: Draft, entrant: Entrant): void {
  const { competition, now, voids } = draft;
  if (!entrant.withdrawn) return;
  if (entrant.members.some(({ deleted }) => deleted)) throw new Problem('not_reachable');
  const own = competition.fixtures.filter(({ players }) => players.includes(entrant.id));
  const owed = own.filter(
    (fixture) =>
      fixture.byWithdrawal &&
      (isKnockOut(competition, fixture) ? fixture.winner !== entrant.id : fixture.round >= competition.round),
  );
  for (const fixture of owed) requireCorrectable(draft, fixture);
  // Being back may change who is champion, though no fixture is owed.
  if (competition.status !== 'playing')
    requireCorrectable(draft, competition.fixtures[competition.fixtures.length - 1]);
  competition.status = 'playing';
  entrant.withdrawn = false;
  voids.push(...owed.flatMap(({ matchId }) => matchId ?? []));

  for (const fixture of owed) {
    // Reopening a group has taken them out of the knock-out.
    if (!fixture.byWithdrawal) continue;
    if (fixture.matchId) fixture.matchesMade--;
    unsettle(draft, fixture);
    makeTimeFor(draft, fixture);
  }
  if (!isFinal(competition, own[0], now)) sendThrough(draft, own[0].group);
}

/** Whether a member could give their own entry up for a place in this entrant. */
export function isSpare(competition: Competition, playerId: string, entrant: Entrant): boolean {
  const own = entrantOf(competition, playerId);
  return competition.status === 'open' && own !== entrant && (!isDoubles(competition) || isAlone(competition, own));
}

/** Someone else takes a member's place as it stands: its results, its time taken, and its seat in any match in play. */
export function replaceMember(draft: Draft, leaver: Member, member: Member): void {
  const { competition, events } = draft;
  const entrant = entrantOf(competition, leaver.playerId);
  if (findMember(competition, member.playerId)) {
    // They came by the code as well, or did before their partner named them.
    if (!isSpare(competition, member.playerId, entrant)) throw new Problem('already_entered');
    withdraw(draft, member.playerId);
  }
  if (competition.turnedAway.some(({ playerId }) => playerId === member.playerId)) {
    throw new Problem('not_reachable', because('turnedAway'));
  }
  if (entrant.members.some((each) => each !== leaver && haveBlock(each, member))) throw new Problem('not_reachable');
  entrant.members[entrant.members.indexOf(leaver)] = member;
  for (const fixture of competition.fixtures) {
    if (!isInPlay(fixture) || !fixture.players.includes(entrant.id)) continue;
    walkOverIfImpossible(draft, fixture);
    const seat = seatingOf(competition, fixture).indexOf(member);
    if (isInPlay(fixture)) events.push({ type: 'seated', fixture, seat, playerId: member.playerId });
  }
}

function changeId(competition: Competition, entrant: Entrant, id: string): void {
  const changed = (each: string | null): string | null => (each === entrant.id ? id : each);
  for (const fixture of competition.fixtures) {
    fixture.players = [changed(fixture.players[0]), changed(fixture.players[1])];
    fixture.winner = changed(fixture.winner);
  }
  entrant.id = id;
}

/** An entrant who had withdrawn is back in. In singles it takes the substitute's id, as if they had entered. */
export function substitute(draft: Draft, leaver: Member, member: Member): void {
  const { competition } = draft;
  const entrant = entrantOf(competition, leaver.playerId);
  if (competition.status === 'cancelled' || (competition.status === 'over' && !entrant.withdrawn)) {
    throw new Problem('competition_ended');
  }
  replaceMember(draft, leaver, member);
  if (!isDoubles(competition)) changeId(competition, entrant, member.playerId);
  // If both of a pair have been deleted, it is back with its second substitute.
  if (!entrant.members.some(({ deleted }) => deleted)) reinstate(draft, entrant);
}
