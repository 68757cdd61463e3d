// A competition as its page has it, and what the page's parts all ask of it.
import type { CompetitionView, FollowedCompetition } from '../../api/competitions/schemas.ts';
import { competitionText as text } from '../core/text/competitions.ts';
import { isolate } from '../core/text/isolate.ts';
import { locale } from '../core/text/messages.ts';
import { onlineText } from '../core/text/online.ts';

export type Fixture = FollowedCompetition['fixtures'][number] & { matchId?: string | null };
export type Entrant = FollowedCompetition['entrants'][number];
export type Player = Entrant['players'][number];
export type Shown = Omit<FollowedCompetition, 'fixtures'> & { fixtures: Fixture[] };

/** `me` is undefined for someone who follows by the link. */
export type ShownProps = { view: Shown; me?: string };

/** For an entrant or the organiser. `change` shows the view that a request answers with. */
export type MemberProps = {
  view: CompetitionView;
  me: string;
  change(request: Promise<CompetitionView>): Promise<void>;
};

export type EntrantProps = MemberProps & { entrant: Entrant; onClose(): void };

export const findEntrant = ({ entrants }: Shown, id?: string | null): Entrant | undefined =>
  entrants.find((entrant) => entrant.id === id);

/** The entrant that a player is, or is one of. */
export const ownEntrant = ({ entrants }: Shown, me?: string): Entrant | undefined =>
  entrants.find(({ players }) => players.some(({ id }) => id === me));

export const isOwn = (view: Shown, me: string | undefined, { players }: Fixture): boolean =>
  players.includes(ownEntrant(view, me)?.id ?? '');

export const isDoubles = ({ match }: Pick<Shown, 'match'>): boolean => match.seats === 4;

/** The rounds in which everyone meets everyone: a league's, or the groups'. */
export function tableRounds({ kind, fixtures, rounds }: Shown): number {
  return kind === 'league' ? rounds.length : Math.max(0, ...fixtures.map(({ group, round }) => (group ? round : 0)));
}

export function nameOf(view: Shown, id: string | null): string {
  const entrant = findEntrant(view, id);
  if (!entrant) return text.fixture.unknown;
  if (!entrant.players.some(({ deleted }) => deleted)) return entrant.label;
  return entrant.players.map(({ name, deleted }) => (deleted ? onlineText.formerPlayer : name)).join(' & ');
}

/** For a message's `{name}`. */
export const named = (view: Shown, id: string | null): { name: string } => ({ name: isolate(nameOf(view, id)) });

/** The first with a fixture to settle, or else the last. */
export function currentRound({ fixtures, rounds }: Shown): number {
  return fixtures.find(({ status }) => status !== 'settled')?.round ?? rounds.length;
}

export function roundName(view: Shown, round: number): string {
  const { rounds } = view;
  if (round <= tableRounds(view)) return text.roundOf({ round, rounds: rounds.length });
  return text.lastRounds[rounds.length - round] ?? text.round({ round });
}

const secondsHeld = ({ waitingSince }: Fixture, now: number): number =>
  waitingSince ? (now - Date.parse(waitingSince)) / 1000 : 0;

export function secondsTaken(fixture: Fixture, seat: number, now: number): number {
  const isHolding = fixture.waitingOn[0] === fixture.players[seat];
  return Math.max(0, fixture.waitedSeconds[seat] + (isHolding ? secondsHeld(fixture, now) : 0));
}

type Wait = { id: string; fixture: Fixture; seconds: number };

/** The longest first. Someone who has had the turn for under a minute is holding nobody up. */
export function longestWaits({ fixtures }: Shown, now: number): Wait[] {
  return fixtures
    .flatMap((fixture) => fixture.waitingOn.map((id) => ({ id, fixture, seconds: secondsHeld(fixture, now) })))
    .filter(({ seconds }) => seconds >= 60)
    .sort((a, b) => b.seconds - a.seconds);
}

export function duration(seconds: number): string {
  const hours = seconds / 3600;
  const [unit, amount] = hours >= 48 ? ['day', hours / 24] : hours >= 1 ? ['hour', hours] : ['minute', seconds / 60];
  return Math.floor(amount).toLocaleString(locale(), { style: 'unit', unit, unitDisplay: 'long' });
}

const UNITS = [
  ['day', 86_400, Infinity],
  ['hour', 3600, 24],
  ['minute', 60, 60],
  ['second', 1, 60],
] as const;

/** Times that are compared: to the minute, or as much finer as it takes to tell them apart. */
export function durations(times: number[]): string[] {
  const apart = (size: number): number => new Set(times.map((time) => Math.floor(time / size))).size;
  const units = UNITS.slice(0, apart(60) < apart(1) ? 4 : 3);
  const write = (unit: string, amount: number): string =>
    amount.toLocaleString(locale(), { style: 'unit', unit }).replace(' ', '\u00a0');
  return times.map((time) => {
    const parts = units.flatMap(([unit, size, most]) => {
      const amount = Math.floor(time / size) % most;
      return amount > 0 ? write(unit, amount) : [];
    });
    return parts.join(' ') || write(units[units.length - 1][0], 0);
  });
}
