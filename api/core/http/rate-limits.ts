import type { Request } from 'express';
import ipaddr from 'ipaddr.js';
import type pg from 'pg';
import { RateLimiterMemory, RateLimiterPostgres, RateLimiterRes } from 'rate-limiter-flexible';
import type { Context, RateLimits } from '../context.ts';
import { isDiskFull } from '../db/errors.ts';
import { RATES, type RateName } from '../limits.ts';
import { tooManyTries } from '../refusals.ts';
import { digest, UNGUESSABLE_LENGTH } from '../secrets.ts';
import { type Share, spendingShares } from './shares.ts';

const REQUESTS_A_SHARE = 20;

/** The caller's address as `TRUST_PROXY` says to read it. Whoever has one IPv6 address has its whole /64. */
export function addressOf(request: Request, ipv6Bits = 64): string {
  if (!request.ip || !ipaddr.isValid(request.ip)) return 'unknown';
  const bytes = ipaddr.process(request.ip).toByteArray();
  return bytes.slice(0, ipv6Bits / 8).join('.');
}

/** For pages and pictures, which look up no session. Their turns are apart from those of the address's requests to the API. */
export function inTurnOfAddress<Value>(
  request: Request,
  { turns }: Context,
  work: () => Promise<Value>,
): Promise<Value> {
  return turns.run(`pages ${addressOf(request)}`, 'ordinary', work);
}

export function createRateLimits(pool: pg.Pool, enabled: boolean): RateLimits {
  if (!enabled) return { count: async () => {}, guess: (_guesser, _code, lookUp) => lookUp() };

  const limiters = Object.fromEntries(
    Object.entries(RATES).map(([name, { count, seconds }]) => [
      name,
      new RateLimiterPostgres({
        storeClient: pool,
        storeType: 'pool',
        tableName: 'rate_counters',
        tableCreated: true,
        clearExpiredByTimeout: false,
        keyPrefix: name,
        points: count,
        duration: seconds,
        // Once over the rate, a flood is refused from memory and costs the database nothing more.
        // Guesses are not, since their count also goes down.
        inMemoryBlockOnConsumed: name.startsWith('wrong') ? undefined : count + 1,
      }),
    ]),
  );

  const inMemory = new RateLimiterMemory({ points: Number.MAX_SAFE_INTEGER, duration: 60 });

  /** With the disk full this node counts by itself, so that reads go on. Guesses must be counted in full, so they wait. */
  function consume(rate: RateName, key: string, wanted: number): Promise<RateLimiterRes> {
    return limiters[rate].consume(key, wanted).catch((refusal: unknown) => {
      if (refusal instanceof RateLimiterRes) return refusal;
      if (!isDiskFull(refusal) || rate.startsWith('wrong')) throw refusal;
      return inMemory.consume(`${rate} ${key}`, wanted, { customDuration: RATES[rate].seconds });
    });
  }

  /** Counts up to `wanted`, and refuses only if there was none left. */
  async function draw(rate: RateName, key: string, wanted: number): Promise<Share> {
    const { consumedPoints, msBeforeNext } = await consume(rate, key, wanted);
    // A refusal from memory has no count.
    const left = consumedPoints && Math.min(wanted, RATES[rate].count + wanted - consumedPoints);
    if (left > 0) return { left, until: performance.now() + msBeforeNext };
    throw tooManyTries(msBeforeNext).at(rate);
  }

  const countRequest = spendingShares((key) => draw('playerRequests', key, REQUESTS_A_SHARE));

  async function count(rate: RateName, key: string, amount = 1): Promise<void> {
    await (rate === 'playerRequests' ? countRequest(key) : draw(rate, key, amount));
  }

  return {
    count,
    async guess({ request, playerId }, code, lookUp) {
      // Nobody can hit one of these, so other people's guesses must never keep its holder out.
      if (code.length >= UNGUESSABLE_LENGTH) return lookUp();
      // Counted first and refunded unless it proves wrong, or guesses sent all at once would all get through.
      const address = addressOf(request);
      // One customer is often given a /48, which is 65,536 of those addresses.
      const network = addressOf(request, 48);
      const refunds = new Map<RateName, string>();
      const hold = (rate: RateName, key: string): Promise<void> => {
        refunds.set(rate, key);
        return count(rate, key);
      };
      try {
        if (playerId) await hold('wrongGuesses', playerId);
        // A whole hall that opens one dead link has made one guess. It is not looked up again, so a repeat learns nothing.
        const tried = `${address} ${digest(code)}`;
        if (!(await limiters.wrongCodes.get(tried))) {
          await hold('wrongCodes', address);
          if (network !== address) await hold('wrongNetworkCodes', network);
          const found = await lookUp();
          if (found !== null) return found;
          if ((await limiters.wrongCodes.penalty(tried)).consumedPoints === 1) {
            refunds.delete('wrongCodes');
            refunds.delete('wrongNetworkCodes');
          }
        }
        refunds.delete('wrongGuesses');
        return null;
      } finally {
        // A failed refund must not lose the answer: a link code has been used up by now.
        for (const [rate, key] of refunds) await limiters[rate].reward(key).catch(() => {});
      }
    },
  };
}
