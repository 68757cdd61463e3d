import type { VNode } from 'preact';
import type { TurnLink } from '../../../api/matches/links/send-routes.ts';
import type { ApiError } from '../../../client/internal.ts';
import { Failure } from '../../core/network/failure.tsx';
import { seatsText } from '../../core/text/seats.ts';
import { Dialog } from '../../core/ui/dialog.tsx';
import { ShareLink } from '../../core/ui/share-link.tsx';
import { Loading } from '../../core/ui/states.tsx';

type Props = { label: string; link: TurnLink | null; error?: ApiError; onRetry(): void; onClose(): void };

export function TellDialog({ label, link, error, onRetry, onClose }: Props): VNode {
  return (
    <Dialog title={label} onClose={onClose}>
      {link && <p dir="auto">{link.text}</p>}
      {link && <ShareLink url={link.url} label={seatsText.tell.link} message={link.text} />}
      {!link && (error ? <Failure error={error} onRetry={onRetry} /> : <Loading />)}
    </Dialog>
  );
}
