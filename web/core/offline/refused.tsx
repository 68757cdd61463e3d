import './refused.css';
import type { VNode } from 'preact';
import { conversationText } from '../text/conversation.ts';
import { shellText } from '../text/shell.ts';
import { IconButton } from '../ui/button.tsx';
import { Notice } from '../ui/states.tsx';
import type { Outbox } from './outbox.ts';
import type { Item } from './outbox-items.ts';

type Props = { outbox: Outbox; items: Item[]; heading?: string };

/** Why the server refused the first of these that it did, until the player dismisses it. */
export function RefusedNotice({ outbox, items, heading }: Props): VNode | null {
  const item = items.find(({ refusal }) => refusal !== undefined);
  if (item?.refusal === undefined) return null;
  return (
    <Notice tone="danger">
      <div class="dismissible">
        <p>
          {heading && <strong>{heading}</strong>}{' '}
          {heading ? item.refusal : conversationText.refused({ reason: item.refusal })}
        </p>
        <IconButton icon="close" label={shellText.dismiss} onClick={() => outbox.discard(item)} />
      </div>
    </Notice>
  );
}
