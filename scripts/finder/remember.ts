// Brings the finder's memory up to date, once a step has settled.
import type { Sight } from './checks/check.ts';
import { matchOf } from './truth.ts';

export function remember({ device, stored, match, truth, memory }: Sight): void {
  for (const { id } of memory.blocker ? truth.matches : []) memory.blockedIn.add(id);
  if (device.signal === 'none') return;
  for (const [id, { state, status }] of device.boards) {
    const now = matchOf(truth, id);
    if (!stored || now?.state.seq !== state.seq || now.status !== status) device.boards.delete(id);
  }
  if (!stored) return;
  if (match?.endedAt) memory.sawResult[device.player].add(match.id);
  else if (match) device.boards.set(match.id, match);

  for (const [{ matchId }, fate] of stored.shots) if (fate === 'refused') device.refused.add(matchId);
  device.shots = [];
  device.messages = device.messages.filter(({ matchId, text }) => !stored.messages.get(matchId)?.includes(text));
}
