// A caller's first few requests start at once. The rest of a burst, and whatever a caller sends who has had more than
// their share of the node's time, go by one slow lane: one at a time, each caller in turn, with a rest after each.

import { MINUTE, SECOND } from '../clock.ts';
import { limit } from '../limits.ts';
import { Problem } from '../problems.ts';
import { tooManyTries } from '../refusals.ts';
import { Round } from './round.ts';

/** The lane rests this many times as long as it worked, so it has a third of the node's time. */
const REST = 2;
/** Work that lasts longer is waiting for something else. It stops holding the lane, and is charged no more. */
const LONGEST_TURN_MS = 250;
/** How far ahead of their third a caller may be: half a second of unbroken work. */
const CREDIT_MS = SECOND;
/** The lane rests only for so long after someone has come who does not use it. */
const COMPANY_MS = 5 * SECOND;

/**
 * `urgent`: it starts whatever its caller has used, if they have nothing else in hand. `patient`: it always takes the lane.
 * `trusted`: it never does, and waits only for its own caller's places.
 */
export type Manner = 'ordinary' | 'urgent' | 'patient' | 'trusted';

/** `paidUntil` is when the time that they have used will have been no more than their share. */
type Account = { running: number; paidUntil: number };

type Start = () => void;

export class Turns {
  readonly #countsTime: boolean;
  readonly #now: () => number;
  readonly #accounts = new Map<string, Account>();
  readonly #lane = new Round<Start>();
  readonly #trusted = new Round<Start>();
  #isLaneTaken = false;
  #restUntil = 0;
  #restTimer?: NodeJS.Timeout;
  #company = { caller: '', at: Number.NEGATIVE_INFINITY };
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
  async run<Value>(caller: string, manner: Manner, work: (waited: boolean) => Promise<Value>): Promise<Value> {
    const account = this.#accountOf(caller);
    const waits = !this.#mayStart(caller, account, manner);
    const inLane = waits && manner !== 'trusted';
    if (waits) await this.#wait(inLane ? this.#lane : this.#trusted, caller, account);
    else account.running++;

    const began = this.#count(1);
    const leaveLane = inLane ? this.#holdLane(caller) : undefined;
    try {
      return await work(waits);
    } finally {
      const used = Math.min(this.#count(-1) - began, LONGEST_TURN_MS);
      const now = this.#sharedAt;
      account.running--;
      account.paidUntil = Math.min(Math.max(account.paidUntil, now - used) + used * (1 + REST), now + 2 * CREDIT_MS);
      if (!inLane) this.#company = { caller, at: now };
      leaveLane?.();
      if (this.#trusted.size > 0) this.#trusted.take(this.#hasPlace)?.();
      this.#moveLane();
    }
  }

  requireFewerWaiting(caller: string, most: number): void {
    if (this.#lane.countOf(caller) >= most) throw tooManyTries(SECOND);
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
      account = { running: 0, paidUntil: 0 };
      this.#accounts.set(caller, account);
    }
    return account;
  }

  readonly #hasPlace = (caller: string): boolean => (this.#accounts.get(caller)?.running ?? 0) < limit.requestsAtOnce;

  #mayStart(caller: string, { running, paidUntil }: Account, manner: Manner): boolean {
    if (manner === 'patient' || running >= limit.requestsAtOnce) return false;
    if (manner === 'trusted') return true;
    if (this.#lane.countOf(caller) > 0) return false;
    return !this.#countsTime || (manner === 'urgent' && running === 0) || paidUntil < this.#now() + CREDIT_MS;
  }

  #wait(round: Round<Start>, caller: string, account: Account): Promise<void> {
    const waiting = round.countOf(caller);
    if (waiting >= limit.requestsWaiting) throw tooManyTries(SECOND);
    if (waiting >= limit.requestsAlwaysWaiting && round.size >= limit.requestsWaitingInAll)
      throw new Problem('overloaded');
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
    const start = this.#lane.take(this.#hasPlace);
    if (!start) return;
    this.#isLaneTaken = true;
    // Through the event loop, or a run of refusals that wait for nothing would hold it.
    setImmediate(start);
  }

  /** Returns what gives it up. */
  #holdLane(caller: string): () => void {
    const began = this.#now();
    let isHeld = true;
    const overdue = setTimeout(() => {
      isHeld = this.#isLaneTaken = false;
      this.#moveLane();
    }, LONGEST_TURN_MS);
    return () => {
      clearTimeout(overdue);
      if (isHeld) this.#isLaneTaken = false;
      const now = this.#now();
      const hasCompany = this.#company.caller !== caller && now < this.#company.at + COMPANY_MS;
      if (hasCompany) this.#restUntil = Math.max(this.#restUntil, now + REST * Math.min(now - began, LONGEST_TURN_MS));
    };
  }
}
