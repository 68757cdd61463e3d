import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Profile } from '../../api/players/schemas.ts';
import { storedSignal } from '../core/storage/store.ts';
import { mailText } from '../core/text/mail.ts';
import { seatsText } from '../core/text/seats.ts';
import { Button } from '../core/ui/button.tsx';
import { profile } from './identity.ts';
import { AskForAddress } from './mail/address-dialog.tsx';
import { PLAYER_DATA } from './player-data.ts';
import { MakeRecoveryCode } from './recovery.tsx';

const text = seatsText.keep;
const DECLINED = 'declined';

/** The match on whose result the offer was made. */
const offeredAt = storedSignal({
  key: `${PLAYER_DATA}way-back-offered`,
  version: 1,
  revive: (value) => (typeof value === 'string' ? value : null),
});

function decline(): void {
  offeredAt.value = DECLINED;
}

export const hasWayBack = ({ hasRecoveryCode, email }: Profile): boolean =>
  hasRecoveryCode || email === 'on' || email === 'off';

/** Offers a way back on the first result that a player sees, and on no other. A seat that a link gave cannot make one. */
export function WayBackOffer({ matchId }: { matchId: string }): VNode | null {
  const own = profile.value;
  const isWanted = own !== null && !hasWayBack(own) && !own.managed;
  useEffect(() => {
    if (isWanted) offeredAt.value ??= matchId;
  }, [isWanted]);
  if (!isWanted || offeredAt.value !== matchId) return null;
  return (
    <div class="card stack">
      <p>
        <strong>{text.title}</strong>
      </p>
      <p class="muted">{own.email ? mailText.keep : text.detail}</p>
      {own.email && <AskForAddress />}
      <MakeRecoveryCode hasCode={false} />
      <Button variant="quiet" size="small" onClick={decline}>
        {text.later}
      </Button>
    </div>
  );
}
