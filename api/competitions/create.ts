import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { Context, Guesser } from '../core/context.ts';
import { retryOnConflict } from '../core/db/errors.ts';
import { lockKey } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';
import { digest, makeCode, parseCode } from '../core/secrets.ts';
import type { MatchContext } from '../matches/change.ts';
import { firstState, type Idempotency } from '../matches/create.ts';
import type { MatchOptions } from '../matches/schemas.ts';
import { changeWithin, type Decide } from './change.ts';
import type { Competition } from './competition.ts';
import type { newCompetitionSchema } from './schemas.ts';
import { loadCompetition } from './store.ts';

/** The options with their defaults filled in, once a match has been seen to be possible with them. */
function checkOptions(options: MatchOptions): MatchOptions {
  const { seats, format } = firstState(options).setup;
  if (seats === 1) throw new Problem('invalid_setup', 'The matches of a competition need two sides.');
  if (options.coins && options.coins[0] !== options.coins[1]) {
    throw new Problem('invalid_setup', 'Both sides need the same coins. Give an entrant a handicap instead.');
  }
  return { ...options, format };
}

type Terms = Omit<z.output<typeof newCompetitionSchema>, 'plays'> & { metadata?: object };

/** Makes a competition, unless the owner has used this key before. `people` gives it its organiser and first entrants. */
export function createCompetition(
  context: MatchContext,
  { owner, key, body }: Idempotency,
  { name, kind, match, roundDays, metadata }: Terms,
  people: Decide,
): Promise<Competition> {
  const options = checkOptions(match);
  const keyHash = key === undefined ? null : digest(`${owner} competition ${key}`);
  const bodyHash = keyHash && digest(JSON.stringify(body));
  return retryOnConflict(() =>
    context.prisma.$transaction(async (transaction) => {
      if (keyHash) await lockKey(transaction, keyHash);
      const earlier = keyHash && (await transaction.competition.findUnique({ where: { keyHash } }));
      if (earlier && earlier.bodyHash !== bodyHash) throw new Problem('key_reused');
      if (earlier) return loadCompetition(transaction, earlier.id);
      const { id } = await transaction.competition.create({
        data: {
          ...{ id: randomUUID(), name, kind, status: 'open', options, roundDays, finishBy: [], keyHash, bodyHash },
          code: makeCode('competition'),
          inviteToken: makeCode('competitionToken'),
          metadata: metadata && JSON.stringify(metadata),
          createdAt: context.clock(),
        },
      });
      return (await changeWithin(transaction, context, id, people)).competition;
    }),
  );
}

/** Every way of trying a code comes through here, so that each wrong one counts as a guess. */
export async function findByCode({ prisma, rates }: Context, guesser: Guesser, typed: string): Promise<string> {
  const token = parseCode(typed, 'competitionToken');
  const code = token ?? parseCode(typed, 'competition');
  const where = token ? { inviteToken: token } : { code: code ?? '' };
  const found =
    code && (await rates.guess(guesser, code, () => prisma.competition.findUnique({ where, select: { id: true } })));
  if (!found) throw new Problem('invite_not_found');
  return found.id;
}
