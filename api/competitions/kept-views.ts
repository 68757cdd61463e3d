// A large competition's view takes many statements and is some 150 KB, and a whole club asks for the same one. So a node
// keeps it, and asks the database only whether any row that it was made from has been written since.

import { LRUCache } from 'lru-cache';
import { SECOND } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import { direct, type Queries } from '../core/db/queries.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { digest, isUuid } from '../core/secrets.ts';
import type { Competitions, Standing } from '../live/audiences.ts';
import { insidersOf } from './competition.ts';
import { loadCompetition } from './store.ts';
import { followedViewOf, viewOf } from './view.ts';
import { findFollowedId } from './watching.ts';

/** A few fields change with the time alone, such as whether a result is final. */
const FRESH_MS = 30 * SECOND;

export type Tagged = { json: Buffer; tag: string };

/** `checkedAt` is by `performance.now()`, and `madeAt` by the game's clock. */
type Kept = Standing & { own: Tagged; followed: Tagged; stamp: string; checkedAt: number; madeAt: number };

type Node = Pick<Context, 'prisma' | 'clock'>;

export type ViewContext = Context & { keptViews: KeptViews };

function tagged(view: object): Tagged {
  const json = JSON.stringify(view);
  return { json: Buffer.from(json), tag: `"${digest(json)}"` };
}

/** A row's `xmin` is the transaction that last wrote it, so no writer has to remember to announce a change. */
async function readStamp(queries: Queries, id: string): Promise<string | undefined> {
  const [found] = await direct(queries)<{ stamp: string }>`
    SELECT concat_ws(' ', xmin, (SELECT lost FROM uptime WHERE uptime.id = 1),
      (SELECT (count(*), sum(xmin::text::bigint))::text FROM (
        SELECT xmin FROM entrants WHERE competition_id = competitions.id
        UNION ALL SELECT xmin FROM fixtures WHERE competition_id = competitions.id
        UNION ALL SELECT xmin FROM matches
          WHERE id = ANY (ARRAY (SELECT match_id FROM fixtures WHERE competition_id = competitions.id))
        UNION ALL SELECT xmin FROM players WHERE id = ANY (people)
        UNION ALL SELECT xmin FROM seat_links WHERE player_id = ANY (people) AND opponent_id = competitions.id
      ) written)) AS stamp
    FROM competitions, LATERAL (
      SELECT ARRAY (SELECT player_id FROM entrants WHERE competition_id = competitions.id) || turned_away || organiser_id AS people
    ) named
    WHERE id = ${id}::uuid`;
  return found?.stamp;
}

export class KeptViews implements Competitions {
  readonly #node: Node;
  readonly #kept = new LRUCache<string, Kept>({
    maxSize: limit.viewCacheBytes,
    sizeCalculation: ({ own, followed }) => own.json.length + followed.json.length,
    ttl: FRESH_MS,
    ttlAutopurge: true,
  });
  readonly #checking = new Map<string, Promise<Kept>>();

  constructor(node: Node) {
    this.#node = node;
  }

  idByLink(followToken: string): Promise<string> {
    return findFollowedId(this.#node.prisma, followToken);
  }

  /** As it stood at some moment after `since`, so that those who ask together share one look and none is told the past. */
  async read(id: string, since: number): Promise<Kept> {
    if (!isUuid(id)) throw new Problem('competition_not_found');
    for (;;) {
      const kept = this.#kept.get(id);
      if (kept && kept.checkedAt >= since) return kept;
      const checking = this.#checking.get(id) ?? this.#check(id, kept).finally(() => this.#checking.delete(id));
      this.#checking.set(id, checking);
      const checked = await checking;
      if (checked.checkedAt >= since) return checked;
    }
  }

  async #check(id: string, kept: Kept | undefined): Promise<Kept> {
    const { prisma, clock } = this.#node;
    const [checkedAt, now] = [performance.now(), clock().getTime()];
    // First, so that the view is never older than its stamp.
    const stamp = await readStamp(prisma, id);
    if (!stamp) throw new Problem('competition_not_found');
    if (kept?.stamp === stamp && Math.abs(now - kept.madeAt) < FRESH_MS) return Object.assign(kept, { checkedAt });

    const competition = await loadCompetition(prisma, id);
    const view = await viewOf(this.#node, competition);
    const [own, followed] = [tagged(view), tagged(followedViewOf(view))];
    const members = insidersOf(competition);
    const standing = { tag: own.tag, members, followToken: view.followToken, fixtures: view.fixtures.length };
    const made: Kept = { ...standing, own, followed, stamp, checkedAt, madeAt: now };
    this.#kept.set(id, made);
    return made;
  }
}
