// What each picture's address is a picture of.

import { SHOWPIECE } from '../../../common/board/showpiece.ts';
import { stillOf } from '../../../common/board/still.ts';
import { potsOf, readShotCode } from '../../../common/shot-code.ts';
import { checkPlacement, createMatch, type Match, sideOf, TABLE_NAMES, tableOf } from '../../../shared-sim/internal.ts';
import { Problem } from '../../core/problems.ts';
import { findLinked, pastOf } from '../../matches/links/past.ts';
import { readToken } from '../../matches/links/token.ts';
import type { StoredMatch } from '../../matches/stored-match.ts';
import { boardOf } from '../../rankings/daily/boards.ts';
import { readDay } from '../../rankings/daily/days.ts';
import type { RankingContext } from '../../rankings/referees.ts';
import type { Painter } from './painter.ts';
import type { Subject } from './picture.ts';

const PLACEMENTS = [0, -7000, 7000, -14_000, 14_000];

/** From a seat's side, with the striker on the baseline of whoever shoots next. */
function boardFrom(state: Match, seat: number): Subject {
  const { setup, pieces, turn, expects, result } = state;
  const placement = expects === 'shot' && !result ? PLACEMENTS.find((at) => checkPlacement(state, at).ok) : undefined;
  const side = sideOf(turn, setup.seats);
  const cue =
    placement === undefined ? undefined : { side, shot: { placement, angle: 0, power: 0 }, state: 'theirs' as const };
  return { table: tableOf(setup).name, scene: { figures: pieces, cue }, view: sideOf(seat, setup.seats) };
}

/** Each refuses a wrong name at once, and otherwise returns the work of finding its subject, which may have to wait. */
const KINDS: Record<string, (context: RankingContext, name: string) => (() => Promise<Subject>) | null | undefined> = {
  turn: (context, token) =>
    readToken(context, token, 'picture') &&
    (async () => {
      const { moment, match } = await findLinked(context, token, 'picture');
      const { state } = moment.seq === match.seq ? match : await pastOf(context, match, moment.seq);
      return boardFrom(state, moment.seat);
    }),

  daily(context, date) {
    const day = readDay(date, context.clock());
    return async () => {
      const created = createMatch((await boardOf(context, day)).setup);
      if (!created.ok) throw new Error(created.message);
      return boardFrom(created.match, 0);
    };
  },

  shot(_context, code) {
    const shared = readShotCode(code);
    if (!shared) return null;
    const { stroke, own } = shared;
    return async () => ({
      table: stroke.table.name,
      scene: stillOf(stroke, potsOf(stroke, own).pots),
      view: stroke.side,
    });
  },

  rack(_context, name) {
    const table = TABLE_NAMES.find((each) => each === name);
    return table && (async () => ({ table, scene: { figures: SHOWPIECE.pieces }, view: 0 }));
  },
};

export function subjectAt(context: RankingContext, file: string): () => Promise<Subject> {
  const [, kind = '', name] = /^([a-z]+)-([\w-]+)\.jpg$/.exec(file) ?? [];
  const find = Object.hasOwn(KINDS, kind) && KINDS[kind](context, name);
  if (!find) throw new Problem('link_not_found');
  return find;
}

/** A mail is whole without its picture, so a painter that is too busy does not hold it up. */
export function drawForMail(painter: Painter, { state, hash }: StoredMatch, seat: number): Promise<Buffer | undefined> {
  return painter
    .picture('mail', `mail ${hash} ${seat}`, async () => ({ ...boardFrom(state, seat), shape: 'square' }))
    .catch(() => undefined);
}
