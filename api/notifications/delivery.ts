// A job with all that is read for it at the moment of sending, and what a transport does with one.

import { HOUR } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import type { Job } from '../core/db/generated/client.ts';
import { direct, type Queries } from '../core/db/queries.ts';
import type { Destination, JobResult } from '../core/jobs/outbox.ts';
import type { Settings } from '../core/settings.ts';
import { nearestLanguage } from '../core/text/languages.ts';
import { named } from '../core/text/messages.ts';
import { notificationText } from '../core/text/notifications.ts';
import type { Moment } from '../matches/links/token.ts';
import { loadMatches } from '../matches/store.ts';
import type { StoredMatch } from '../matches/stored-match.ts';
import type { QuietHours } from '../players/quiet-hours.ts';
import { kindOf, type Notification } from './kinds/all.ts';
import type { Words } from './kinds/define.ts';
import { restate } from './restate.ts';

type Person = QuietHours & {
  id: string;
  name: string;
  externalId: string | null;
  deleted: boolean;
  suspended: boolean;
  locale: string | null;
  muted: string[];
  /** The matches that they have in view, on any device. */
  watching: string[];
};

type Queued = Pick<Job, 'id' | 'payload' | 'sessionId' | 'failures' | 'createdAt'>;

export type Delivery = {
  job: Queued;
  notification: Notification;
  reader: Person & { language: string };
  /** The match that it leads to, and that match as it now stands, unless it has been removed. */
  matchId: string | null;
  match: StoredMatch | undefined;
  /** The match that it tells of, even if it leads elsewhere. */
  about: StoredMatch | undefined;
  /** With the names as they now are, and the time that is left at `time`. */
  wordsAt(time: Date): Words;
};

export type Transport<Needs extends Context> = {
  /** Alerts obey a player's switches, quiet hours and quotas, and are dropped once stale. Events are all sent. */
  carries: 'alerts' | 'events';
  /** Where its job goes, or null for none. It runs inside a shot, and so can ask the database nothing. */
  destinationOf(notification: Notification, settings: Settings): Destination | null;
  /** Runs as a server starts. */
  start?(context: Needs): Promise<void>;
  /** Reads what a batch of jobs needs, and returns what sends one. `due` is all of the batch that is not held back. */
  prepare(context: Needs, jobs: Job[]): Promise<(delivery: Delivery, due: Delivery[]) => Promise<JobResult>>;
};

/** Shaped like `loadMatches`, so that it too is planned once and stays on its key. */
const findPeople = (queries: Queries, ids: string[]): Promise<Person[]> => direct(queries)<Person>`
  SELECT id, name, external_id AS "externalId", deleted, suspended, locale, muted,
    quiet_from AS "quietFrom", quiet_to AS "quietTo", time_zone AS "timeZone",
    ARRAY (SELECT match_id::text FROM presence WHERE player_id = players.id AND visible) AS watching
  FROM unnest((SELECT ${ids}::uuid[])) wanted, LATERAL (SELECT * FROM players WHERE id = wanted LIMIT 1) players`;

const idsIn = (ids: (string | null | undefined)[]): string[] => [...new Set(ids.flatMap((id) => id ?? []))];

const byId = <Row extends { id: string }>(rows: Row[]): Map<string | null | undefined, Row> =>
  new Map(rows.map((row) => [row.id, row]));

/** One for each job, or null if there is no such reader. */
export async function loadDeliveries(
  { prisma }: Context,
  jobs: Queued[],
  carries: Transport<Context>['carries'],
): Promise<(Delivery | null)[]> {
  const notifications = jobs.map((job) => job.payload as Notification);
  const peopleIds = notifications.flatMap(({ playerId, who, partner, match }) => [
    playerId,
    who,
    partner,
    ...(match?.players ?? []),
  ]);
  const where = { id: { in: idsIn(notifications.map(({ competition }) => competition?.id)) } };
  const [people, matches, competitions] = await Promise.all([
    findPeople(prisma, idsIn(peopleIds)).then(byId),
    loadMatches(prisma, idsIn(notifications.map(({ matchId }) => matchId))).then(byId),
    where.id.in.length > 0 ? prisma.competition.findMany({ where, select: { id: true, name: true } }).then(byId) : null,
  ]);

  return notifications.map((queued, index): Delivery | null => {
    const reader = people.get(queued.playerId);
    if (!reader) return null;
    const about = matches.get(queued.matchId);
    const notification = carries === 'alerts' ? restate(queued, about, reader.muted) : queued;
    const language = nearestLanguage(reader.locale);
    const kind = kindOf(notification);
    const matchId = kind.opensCompetition ? null : notification.matchId;

    function wordsAt(time: Date): Words {
      const { who, partner, competition, deadline } = notification;
      const say = notificationText(language);
      const nameOf = (id?: string | null): string => {
        const person = people.get(id);
        return person && !person.deleted ? person.name : say('formerPlayer');
      };
      const competitionName = competitions?.get(competition?.id)?.name;
      const hoursLeft = deadline ? (deadline - time.getTime()) / HOUR : 0;
      const name = named(partner ? `${nameOf(who)} & ${nameOf(partner)}` : nameOf(who), language);
      return kind.words({ language, say, name, nameOf, competitionName, hoursLeft }, notification);
    }
    const match = matches.get(matchId);
    return { job: jobs[index], notification, reader: { ...reader, language }, matchId, match, about, wordsAt };
  });
}

/** Its match as it then stood, from the reader's side. Null if it is not about a match. */
export function momentIn({ kind, matchId, match, playerId }: Notification): Moment | null {
  if (!matchId || !match) return null;
  const seat = match.players.indexOf(playerId);
  return { matchId, seq: match.seq, seat, kind: kind === 'match.challenge' ? 'challenge' : 'turn' };
}

/** Where it leads: the host app's own page for a match if it has one, or else ours. Null if that needs an origin. */
export function urlOf({ matchId, notification }: Delivery, { MATCH_URL }: Settings, origin?: string): string | null {
  if (matchId && MATCH_URL) return MATCH_URL.replaceAll('{id}', matchId);
  if (!origin) return null;
  if (matchId) return `${origin}/m/${matchId}`;
  return notification.competition ? `${origin}/c/${notification.competition.id}` : `${origin}/settings`;
}
