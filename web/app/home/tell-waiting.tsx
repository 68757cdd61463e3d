import './tell-waiting.css';
import type { VNode } from 'preact';
import type { ListedView } from '../../../api/matches/schemas.ts';
import type { View } from '../../../client/internal.ts';
import { ownAccount } from '../../account/own-account.ts';
import { lazyPart } from '../../core/ui/lazy-part.tsx';

const HOUR = 3_600_000;

const Tell = lazyPart(async () => (await import('../../online/match/tell.tsx')).Tell);

/** "Tell Ben", for a match that has waited on him for a day, or for an hour if nothing else tells him. */
export function TellWaiting({ view }: { view: View | ListedView }): VNode | null {
  const { client } = ownAccount;
  if (!('waitingSince' in view) || !view.waitingSince || view.waiting || view.rated || view.players.includes(null))
    return null;
  if (view.suspended?.includes(view.state.turn)) return null;
  const patience = view.reachable?.includes(view.state.turn) ? 24 * HOUR : HOUR;
  if (client.serverNow() - Date.parse(view.waitingSince) < patience) return null;
  return (
    <div class="tell-waiting">
      <Tell client={client} view={view} />
    </div>
  );
}
