// One node's connections to the mail server, and whose turn it is to use them.
import { createTransport, type SendMailOptions, type Transporter } from 'nodemailer';
import { parseConnectionUrl } from 'nodemailer/lib/shared';
import { SECOND } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import { limit } from '../../core/limits.ts';
import type { Settings } from '../../core/settings.ts';
import type { StoredMatch } from '../../matches/stored-match.ts';

export type MailContext = Context & {
  /** Null without SMTP_URL. */
  mailer: Mailer | null;
  /** A JPEG, or undefined if this machine cannot draw. */
  drawBoard(match: StoredMatch, seat: number): Promise<Buffer | undefined>;
};

const CONNECTIONS = 5;
/** Short, since a mail must still be true when it leaves. */
const WAIT_MS = 4 * SECOND;
const STOPPING_MS = 3 * SECOND;
const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/;

export class Mailer {
  readonly #transporter: Transporter;
  readonly #waiting: ((isLetIn: boolean) => void)[] = [];
  readonly #working = new Set<Promise<unknown>>();
  #free: number;

  constructor({ SMTP_URL = '', MAIL_FROM }: Settings, patienceMs = limit.mailSeconds * SECOND) {
    const given = parseConnectionUrl(SMTP_URL);
    // A password never crosses a network in the clear.
    const requireTLS = Boolean(given.auth) && !THIS_MACHINE.test(given.host ?? '');
    const timeouts = { connectionTimeout: patienceMs, greetingTimeout: patienceMs, socketTimeout: patienceMs };
    const options = { requireTLS, maxConnections: CONNECTIONS, ...timeouts, ...given };
    this.#free = Number(options.maxConnections);
    this.#transporter = createTransport(
      // The outbox sends a mail again, once it has checked that it is still true.
      { ...options, pool: true, maxRequeues: 0 },
      { from: MAIL_FROM, headers: { 'Auto-Submitted': 'auto-generated', 'X-Auto-Response-Suppress': 'All' } },
    );
  }

  /** Does `work` once a connection is free. Null if none comes free soon. Someone is waiting for an urgent mail. */
  async inTurn<Value>(isUrgent: boolean, work: () => Promise<Value>): Promise<Value | null> {
    if (this.#free > 0) this.#free--;
    else if (!(await this.#wait(isUrgent))) return null;
    const working = work();
    this.#working.add(working);
    try {
      return await working;
    } finally {
      this.#working.delete(working);
      const next = this.#waiting.shift();
      if (next) next(true);
      else this.#free++;
    }
  }

  async send(mail: SendMailOptions): Promise<void> {
    await this.#transporter.sendMail({ ...mail, signal: AbortSignal.timeout(limit.mailSeconds * SECOND) });
  }

  /** Connects and signs in, and sends nothing. */
  async verify(): Promise<void> {
    await this.#transporter.verify();
  }

  /** What is on its way has a moment to arrive. The rest stays in the outbox. */
  async stop(): Promise<void> {
    for (const waiter of this.#waiting.splice(0)) waiter(false);
    const cutOff = setTimeout(() => this.#transporter.close({ force: true }), STOPPING_MS);
    await Promise.allSettled(this.#working);
    clearTimeout(cutOff);
    this.#transporter.close({ force: true });
  }

  #wait(isUrgent: boolean): Promise<boolean> {
    return new Promise((resolve) => {
      const waiter = (isLetIn: boolean): void => {
        clearTimeout(timer);
        resolve(isLetIn);
      };
      const timer = setTimeout(() => this.#waiting.splice(this.#waiting.indexOf(waiter), 1)[0](false), WAIT_MS);
      this.#waiting[isUrgent ? 'unshift' : 'push'](waiter);
    });
  }
}
