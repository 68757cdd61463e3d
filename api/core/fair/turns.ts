// A caller's first few requests start at once. The rest of a burst, and whatever a caller sends who has had more than
// their share of the node's time, go by one slow lane: one at a time, with equal time for each caller, and a rest after each.

import { MINUTE, SECOND } from '../clock.ts';
import { limit } from '../limits.ts';
import { Problem } from '../problems.ts';
import { tooManyTries } from '../refusals.ts';
import { REST } from './rest.ts';
import { Round } from './round.ts';

/** Work that lasts longer is waiting for something else. It stops holding the lane, and is charged no more. */
const LONGEST_TURN_MS = 250;
/** How far ahead of their third a caller may be: half a second of unbroken work. */
const CREDIT_MS = SECOND;
/** The lane rests only for so long after someone has come who does not use it. */
const COMPANY_MS = 5 * SECOND;

/**
 * `urgent`: it is counted apart from its caller's other work, and one at a time never waits. `heavy`: it is counted
 * apart too, and all but one take the lane. `patient`: it always takes the lane. `trusted`: it never does, and waits
 * only for its own caller's places.
 */
export type Manner = 'ordinary' | 'urgent' | 'heavy' | 'patient' | 'trusted';

type Account = {
  running: number;
  /** When the time that they have used will have been no more than their share. */
  paidUntil: number;
  /** How long they have held the lane. Whoever has the least goes next. */
  laneMs: number;
};

type Start = () => void;

const callerOf = (key: string, manner: Manner): string =>
  manner === 'urgent' || manner === 'heavy' ? `${manner} ${key}` : key;

export class Turns {
  readonly #countsTime: boolean;
  readonly #now: () => number;
  readonly #accounts = new Map<string, Account>();
  readonly #lane = new Round<Start>();
  readonly #trusted = new Round<Start>();
  #isLaneTaken = false;
  /** The `laneMs` of whoever went last. A newcomer starts from it, so that nobody saves up time by staying away. */
  #laneMs = 0;
  #restUntil = 0;
  #restTimer?: NodeJS.Timeout;
  /** The last two who came by without the lane, the later first. One of them is not whoever holds it. */
  #company: { party: string; at: number }[] = [];
  #sweepAt = 0;
  #running = 0;
  /** A clock that runs slower the more requests share the node, so that none is charged for the others' time. */
  #shared = 0;
  #sharedAt = 0;

  constructor(countsTime: boolean, now = (): number => performance.now()) {
    this.#countsTime = countsTime;
    this.#now = now;
  }

  /** Does a caller's work when its turn comes, and tells it whether it had to wait. */
  async run<Value>(key: string, manner: Manner, work: (waited: boolean) => Promise<Value>): Promise<Value> {
    const caller = callerOf(key, manner);
    // The lane rests for anyone else, and for a caller's own shots, but not for their own page.
    const party = manner === 'urgent' ? caller : key;
    const account = this.#accountOf(caller);
    const waits = !this.#mayStart(caller, account, manner);
    const inLane = waits && manner !== 'trusted';
    if (waits) await this.#wait(inLane ? this.#lane : this.#trusted, caller, account);
    else account.running++;

    const began = this.#count(1);
    const leaveLane = inLane ? this.#holdLane(party, account) : undefined;
    try {
      return await work(waits);
    } finally {
      const used = Math.min(this.#count(-1) - began, LONGEST_TURN_MS);
      const now = this.#sharedAt;
      account.running--;
      account.paidUntil = Math.min(Math.max(account.paidUntil, now - used) + used * (1 + REST), now + 2 * CREDIT_MS);
      if (!inLane) this.#noteCompany(party, now);
      leaveLane?.();
      if (this.#trusted.size > 0) this.#trusted.take(this.#rankOf)?.();
      this.#moveLane();
    }
  }

  waitingOf(key: string, manner: Manner): number {
    return this.#lane.countOf(callerOf(key, manner));
  }

  #accountOf(caller: string): Account {
    const now = this.#now();
    if (now > this.#sweepAt) {
      this.#sweepAt = now + MINUTE;
      for (const [each, { running, paidUntil }] of this.#accounts) {
        if (running + this.#lane.countOf(each) === 0 && paidUntil < now) this.#accounts.delete(each);
      }
    }
    let account = this.#accounts.get(caller);
    if (!account) {
      account = { running: 0, paidUntil: 0, laneMs: 0 };
      this.#accounts.set(caller, account);
    }
    return account;
  }

  readonly #rankOf = (caller: string): number | undefined => {
    const { running = 0, laneMs = 0 } = this.#accounts.get(caller) ?? {};
    return running < limit.requestsAtOnce ? laneMs : undefined;
  };

  #mayStart(caller: string, { running, paidUntil }: Account, manner: Manner): boolean {
    if (manner === 'patient' || running >= (manner === 'heavy' ? 1 : limit.requestsAtOnce)) return false;
    if (manner === 'trusted') return true;
    if (this.#lane.countOf(caller) > 0) return false;
    return !this.#countsTime || (manner === 'urgent' && running === 0) || paidUntil < this.#now() + CREDIT_MS;
  }

  #wait(round: Round<Start>, caller: string, account: Account): Promise<void> {
    const waiting = round.countOf(caller);
    if (waiting >= limit.requestsWaiting) throw tooManyTries(SECOND).at('requestsWaiting');
    if (waiting >= limit.requestsAlwaysWaiting && round.size >= limit.requestsWaitingInAll)
      throw new Problem('overloaded').at('requestsWaitingInAll');
    account.laneMs = Math.max(account.laneMs, this.#laneMs);
    return new Promise((resolve) => {
      round.add(caller, () => {
        account.running++;
        resolve();
      });
      this.#moveLane();
    });
  }

  /** Notes a request's start or end, and reads the shared clock. */
  #count(change: number): number {
    const now = this.#now();
    if (this.#running > 0) this.#shared += (now - this.#sharedAt) / this.#running;
    this.#sharedAt = now;
    this.#running += change;
    return this.#shared;
  }

  #noteCompany(party: string, at: number): void {
    const other = this.#company.find((each) => each.party !== party);
    this.#company = other ? [{ party, at }, other] : [{ party, at }];
  }

  #moveLane(): void {
    if (this.#lane.size === 0 || this.#isLaneTaken || this.#restTimer) return;
    const rest = this.#restUntil - this.#now();
    if (rest > 0) {
      this.#restTimer = setTimeout(() => {
        this.#restTimer = undefined;
        this.#moveLane();
      }, Math.ceil(rest));
      return;
    }
    const start = this.#lane.take(this.#rankOf);
    if (!start) return;
    this.#isLaneTaken = true;
    // Through the event loop, or a run of refusals that wait for nothing would hold it.
    setImmediate(start);
  }

  /** Returns what gives it up. */
  #holdLane(party: string, account: Account): () => void {
    const began = this.#now();
    this.#laneMs = Math.max(this.#laneMs, account.laneMs);
    let isHeld = true;
    const release = (): void => {
      isHeld = this.#isLaneTaken = false;
      account.laneMs += Math.min(this.#now() - began, LONGEST_TURN_MS);
    };
    const overdue = setTimeout(() => {
      release();
      this.#moveLane();
    }, LONGEST_TURN_MS);
    return () => {
      clearTimeout(overdue);
      if (isHeld) release();
      const now = this.#now();
      const hasCompany = this.#company.some((each) => each.party !== party && now < each.at + COMPANY_MS);
      if (hasCompany) this.#restUntil = Math.max(this.#restUntil, now + REST * Math.min(now - began, LONGEST_TURN_MS));
    };
  }
}
