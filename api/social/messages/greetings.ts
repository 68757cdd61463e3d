import type { Change, Effects } from '../../matches/change.ts';
import { confirmedIn } from '../../matches/unconfirmed.ts';
import { reachableBy } from '../../players/blocks.ts';

/**
 * What the host of a match for two writes before anyone has come is written to the guest, who gets it on coming, or once
 * they are confirmed. In doubles, where seats change hands, nobody is given what was said before they came.
 */
export function passOnGreetings(change: Change): Effects {
  const { match, before } = change;
  if (match.seats.length !== 2 || !match.hadMessages) return {};
  const arrived = match.seats.filter(({ seat, playerId }) => playerId && !before.seats[seat].playerId);
  const [guest] = [...arrived.filter(({ unconfirmed }) => !unconfirmed), ...confirmedIn(change)];
  if (!guest?.playerId) return {};
  const where = {
    matchId: match.id,
    deletedAt: null,
    player: reachableBy(guest.playerId),
    NOT: { audience: { has: guest.playerId } },
  };
  const data = { audience: { push: guest.playerId }, unreadBy: { push: guest.playerId } };
  return { writes: [(transaction) => transaction.message.updateMany({ where, data })] };
}
