// The same for mail. A turn's mail waits a while for others to join it, so each wait runs from the end of that.
import { randomUUID } from 'node:crypto';
import { createTransport } from 'nodemailer';
import { HOUR, SECOND } from '../../../api/core/clock.ts';
import { limit } from '../../../api/core/limits.ts';
import { loadMatches } from '../../../api/matches/store.ts';
import { layOut, type Part } from '../../../api/notifications/mail/layout.ts';
import type { TestServer } from '../../../harness/server.ts';
import { allFrom, type Contender, forEachAtOnce, inOneCommit, topicOf } from './contenders.ts';
import type { Table } from './tables.ts';

const addressOf = (matchId: string, seat: number): string => `${topicOf(matchId)}@seat${seat}.test`;

export async function swapPushForMail({ context: { prisma, clock }, url }: TestServer, tables: Table[]): Promise<void> {
  await prisma.pushSubscription.deleteMany();
  await prisma.mailbox.createMany({
    data: tables.flatMap(({ id, seats }) =>
      seats.map(({ playerId }, seat) => ({
        playerId,
        address: addressOf(id, seat),
        origin: url,
        confirmedAt: clock(),
      })),
    ),
  });
  await prisma.$executeRaw`ANALYZE`;
}

/** The least that anything could do: as many connections, one picture that is drawn beforehand, and no database. */
const directly: Contender = async ({ context, url }, tables) => {
  const { settings, prisma, drawBoard } = context;
  const [match] = await loadMatches(prisma, [tables[0].id]);
  const jpeg = (await drawBoard(match, 0)) as Buffer;
  const transporter = createTransport({ url: settings.SMTP_URL, pool: true });
  const started = Date.now();
  await forEachAtOnce(tables, ({ id }) => {
    const link = `${url}/t/${id}#${randomUUID()}`;
    const parts: Part[] = [
      { is: 'heading', text: 'Your turn' },
      { is: 'picture', text: 'The board', url: link, jpeg },
      { is: 'button', text: 'Take your turn', url: link },
    ];
    const mail = layOut(settings, { language: 'en', subject: 'Your turn', parts });
    return transporter.sendMail({ ...mail, from: settings.MAIL_FROM, to: addressOf(id, 0) });
  });
  transporter.close();
  return allFrom(started, tables);
};

const byOutbox: Contender = async (server, tables) => {
  await server.advance(limit.turnMailHours * HOUR);
  const [committed] = (await inOneCommit(server, tables)).values();
  // What is left of the wait once the server is idle is skipped.
  await server.worker.drain();
  const due = Math.min(Date.now(), committed + limit.mailGatherSeconds * SECOND);
  await server.advance(limit.mailGatherSeconds * SECOND);
  return allFrom(due, tables);
};

export const MAIL_CONTENDERS = { 'sent directly': directly, 'one commit': byOutbox };
