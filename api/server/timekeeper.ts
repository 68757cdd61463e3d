// One clock counts, the database's. Each node follows it by beating, and the beats show when time was lost.
import { discountLostTime } from '../competitions/waiting.ts';
import { type Clock, DAY, MINUTE, SECOND } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import { CHANNEL } from '../core/db/broadcast.ts';
import { type LostTime, NO_LOST_TIME, withOutage } from '../matches/lost-time.ts';

export const BEAT_MS = 500;
/** No beat from any node for this long means that none was running. */
const OUTAGE_MS = 2 * SECOND;
/** More live matches than a node can carry. */
const MOST_BROADCAST = 10_000;

type Node = Pick<Context, 'nodeId' | 'prisma' | 'log' | 'settings'>;
type Reading = { now: Date; seenAt: Date; lost: LostTime | null; settled: boolean };
/** All the time lost so far, this gap's share of it, and a moment inside its outage if it has one. */
type Gap = { lost: LostTime; length: number; during: Date | null };

export class Timekeeper {
  readonly #node: Node;
  /** The time when `performance.now()` was 0. Counting from that, no jump of this machine's own clock is felt. */
  #origin = Date.now() - performance.now();
  #hasBeaten = false;
  #beatAt = performance.now();
  #beating: Promise<void> = Promise.resolve();
  #lastLeap = Number.NEGATIVE_INFINITY;

  readonly #timeFrom: (origin: number) => Date;

  readonly clock: Clock = () => this.#timeFrom(this.#origin);
  /** As of the last beat. */
  lost = NO_LOST_TIME;

  constructor(node: Node, clock?: Clock) {
    this.#node = node;
    this.#timeFrom = clock ?? ((origin) => new Date(origin + performance.now()));
  }

  readonly steadyTime = (): number => this.clock().getTime() - this.lost.jumped;

  readonly isStalled = (): boolean => performance.now() - this.#beatAt > OUTAGE_MS + BEAT_MS;

  /** For a day after the date has leapt ahead it may well be wrong, and nothing should be thrown away by it. */
  get suspectsClockJump(): boolean {
    return performance.now() - this.#lastLeap < DAY;
  }

  async join(): Promise<void> {
    await this.#node.prisma.$executeRaw`INSERT INTO uptime (id, seen_at) VALUES (1, now()) ON CONFLICT DO NOTHING`;
    await this.beat();
  }

  /** Notes that this node is running, and any time that was lost since one last was. Its cost is fixed. */
  beat(): Promise<void> {
    const beat = (): Promise<void> => this.#beat();
    this.#beating = this.#beating.then(beat, beat);
    return this.#beating;
  }

  async #beat(): Promise<void> {
    const askedAt = performance.now();
    const reading = await this.#read();
    if (!reading) return;
    // It was read at some moment between the question and the answer.
    const now = reading.now.getTime();
    const origin = Math.min(Math.max(this.#origin, now - performance.now()), now - askedAt);
    const drift = this.#hasBeaten ? Math.round(origin - this.#origin) : 0;
    if (Math.max(drift, now - reading.seenAt.getTime()) > DAY) this.#lastLeap = askedAt;

    const known = reading.lost ?? NO_LOST_TIME;
    const gap = reading.settled ? null : this.#accountFor(reading, known, origin, drift);
    if (gap && !(await this.#write(reading, gap))) return this.#beat();
    // Together, so that steady time never jumps.
    this.#origin = origin;
    this.lost = gap?.lost ?? known;
    this.#hasBeaten = true;
    this.#beatAt = performance.now();
  }

  /** After a gap it leaves `seen_at` as it is, so that no node sweeps until one has accounted for the gap. */
  async #read(): Promise<Reading | undefined> {
    const { prisma, nodeId } = this.#node;
    const [reading] = await prisma.$queryRaw<Reading[]>`
      WITH alive AS (
        INSERT INTO nodes (id, seen_at) VALUES (${nodeId}::uuid, now()) ON CONFLICT (id) DO UPDATE SET seen_at = now()
      ), reading AS (
        SELECT clock_timestamp() AS now, * FROM (SELECT seen_at AS "seenAt", lost FROM uptime FOR UPDATE) last
      ), moved AS (
        UPDATE uptime SET seen_at = now FROM reading
        WHERE abs(extract(epoch FROM now - "seenAt")) <= ${OUTAGE_MS / SECOND}::float RETURNING id
      )
      SELECT *, EXISTS (SELECT FROM moved) AS settled FROM reading`;
    return reading;
  }

  /** A gap is a jump as far as this node saw the clock jump, or if it runs backwards. The rest is an outage. */
  #accountFor({ now, seenAt }: Reading, known: LostTime, origin: number, drift: number): Gap {
    const { settings, log } = this.#node;
    const gap = now.getTime() - seenAt.getTime();
    const unaccounted = drift - (this.#hasBeaten ? known.jumped - this.lost.jumped : 0);
    const jump = Math.min(Math.abs(unaccounted) > SECOND ? unaccounted : 0, gap);
    const outage = gap - jump > OUTAGE_MS ? gap - jump : 0;
    log[jump === 0 ? 'info' : 'warn']({ jumpMs: jump, outageMs: outage }, 'lost time is given back to the clocks');

    const lost = { ...known, jumped: known.jumped + jump };
    const end = this.#timeFrom(origin).getTime() - lost.jumped;
    if (outage === 0) return { lost, length: jump, during: null };
    return {
      lost: withOutage(lost, end, outage, settings.SHOT_CLOCK_SECONDS * SECOND + MINUTE),
      length: jump + outage,
      during: new Date(end + known.jumped - outage / 2),
    };
  }

  /** False if another node has accounted for the gap first. */
  async #write({ now, seenAt }: Reading, { lost, length, during }: Gap): Promise<boolean> {
    const { prisma, log } = this.#node;
    const count = await prisma.$transaction(async (transaction) => {
      const { count } = await transaction.uptime.updateMany({ where: { seenAt }, data: { seenAt: now, lost } });
      if (count > 0) await discountLostTime(transaction, length, during);
      return count;
    });
    // Not waited for: the deadlines are already right.
    if (count > 0) this.#tellShotClocks().catch((err) => log.warn({ err }, 'could not announce the new deadlines'));
    return count > 0;
  }

  /** A new rev makes a page that is counting down fetch its deadline again. */
  async #tellShotClocks(): Promise<void> {
    await this.#node.prisma.$executeRaw`
      WITH told AS (
        UPDATE matches SET rev = rev + 1 WHERE id = ANY (ARRAY (
          SELECT id FROM matches WHERE pace = 'live' AND deadline IS NOT NULL AND status = 'playing'
          ORDER BY deadline LIMIT ${MOST_BROADCAST} FOR NO KEY UPDATE SKIP LOCKED
        )) RETURNING id, rev
      )
      SELECT pg_notify(${CHANNEL}, json_build_object('kind', 'changed', 'matchId', id, 'rev', rev)::text) FROM told`;
  }
}
