// Who has a head start, in words. Coins go by team, so each reader needs to be told which is theirs.
import type { Invite } from '../../../api/matches/schemas.ts';
import type { View } from '../../../client/internal.ts';
import { type Setup, type Team, teamOf } from '../../../shared-sim/internal.ts';
import { seatName } from '../../core/network/views.ts';
import { isolate } from '../../core/text/isolate.ts';
import { rulesText } from '../../core/text/rules.ts';

/** Who has the head start. `name` is a player's, or a team's number. */
export type Holder = {
  who: 'you' | 'they' | 'named' | 'side' | 'rivals' | 'team' | 'computer' | 'first' | 'second' | 'other';
  name?: string | number;
};

/** A sentence, or null if the coins are even. */
export function headStartOf({ coins }: Pick<Setup, 'coins'>, holder: (team: Team) => Holder): string | null {
  if (!coins || coins[0] === coins[1]) return null;
  return rulesText.headStart({
    name: '',
    ...holder(coins[0] < coins[1] ? 0 : 1),
    coins: Math.min(...coins),
    others: Math.max(...coins),
  });
}

/** For someone with a seat. */
export function headStartIn(view: View, coins = view.state.setup.coins): string | null {
  return headStartOf({ coins }, (team) => {
    if (team === teamOf(view.seat)) return { who: 'you' };
    const isNamed = view.players.length === 2 && view.players[team];
    return isNamed ? { who: 'named', name: isolate(seatName(view, team)) } : { who: 'they' };
  });
}

/** For someone who has yet to join. In doubles they may end up on either side. */
export function headStartOn(invite: Invite): string | null {
  const name = isolate(invite.host);
  return headStartOf(invite, (team) => {
    const isHosts = team === teamOf(invite.hostSeat);
    if (invite.seats === 4) return { who: isHosts ? 'side' : 'rivals', name };
    return { who: isHosts ? 'named' : 'you', name };
  });
}
