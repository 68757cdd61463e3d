// The yardstick: Express, and one Prisma insert into the same table, through the same connection code.
import type { AddressInfo } from 'node:net';
import express from 'express';
import { pino } from 'pino';
import { openDatabase } from '../../../api/core/db/database.ts';
import { parseSettings } from '../../../api/core/settings.ts';

const { prisma } = await openDatabase(parseSettings(process.env), pino({ level: 'silent' }));

const app = express().post('/api/matches/:id/shots', express.json(), async (request, response) => {
  const { seq, placement, angle, power } = request.body;
  const data = { matchId: request.params.id, seq: seq + 1, placement, angle, power, seat: 0, hash: '', at: new Date() };
  await prisma.action.create({ data: { ...data, type: 'shot' } });
  response.status(201).json({ seq: data.seq });
});
const server = app.listen(0, '127.0.0.1', () => process.send?.((server.address() as AddressInfo).port));
process.on('disconnect', () => process.exit());
