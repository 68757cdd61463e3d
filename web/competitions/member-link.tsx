// A member's own link, on its way from the organiser to them.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MemberLink } from '../../api/competitions/schemas.ts';
import { client } from '../account/identity.ts';
import { attempt } from '../core/network/use-task.ts';
import { isolate } from '../core/text/isolate.ts';
import { memberText } from '../core/text/members.ts';
import { Button, IconButton } from '../core/ui/button.tsx';
import { Dialog } from '../core/ui/dialog.tsx';
import { downloadFile } from '../core/ui/download.ts';
import { ShareLink } from '../core/ui/share-link.tsx';
import { type MemberProps, ownEntrant, type Player } from './shown.ts';

const text = memberText.link;

type LinkProps = Pick<MemberProps, 'view'> & { link: MemberLink };

const messageOf = ({ view, link }: LinkProps): string =>
  text.message({ name: isolate(link.name), competition: isolate(view.name) });

export function LinkDialog({ onClose, ...props }: LinkProps & { onClose(): void }): VNode {
  const name = { name: isolate(props.link.name) };
  return (
    <Dialog title={text.label(name)} onClose={onClose}>
      <p class="user-text">{text.private(name)}</p>
      <ShareLink url={props.link.url} label={text.label(name)} message={messageOf(props)} />
    </Dialog>
  );
}

/** One tap opens the share sheet. Where there is none, or it will not open, the link is shown. */
export function SendLink({
  view,
  player,
  isWide,
}: Pick<MemberProps, 'view'> & { player: Player; isWide?: boolean }): VNode {
  const [shown, show] = useState<MemberLink | null>(null);
  async function send(): Promise<void> {
    const link = await client.memberLink(view.id, player.id);
    if (!('share' in navigator)) return show(link);
    await navigator
      .share({ url: link.url, text: messageOf({ view, link }) })
      .catch(({ name }) => name === 'AbortError' || show(link));
  }
  const label = text.send({ name: isolate(player.name) });
  const onClick = () => attempt(send);
  return (
    <>
      {isWide ? (
        <Button icon="share" onClick={onClick}>
          {label}
        </Button>
      ) : (
        <IconButton icon="share" label={label} onClick={onClick} />
      )}
      {shown && <LinkDialog view={view} link={shown} onClose={() => show(null)} />}
    </>
  );
}

export const countUnopened = ({ entrants }: MemberProps['view']): number =>
  entrants.flatMap(({ players, withdrawn }) => (withdrawn ? [] : players)).filter((each) => each.unclaimed).length;

/** How many have yet to come, and their links as a file. */
export function Unopened({ view }: MemberProps): VNode | null {
  const count = countUnopened(view);
  if (count === 0) return null;
  async function save(): Promise<void> {
    downloadFile(new File([(await client.memberLinks(view.id)).csv], 'carrom-links.csv', { type: 'text/csv' }));
  }
  return (
    <>
      <p class="muted small">{text.count({ count })}</p>
      <Button icon="download" onClick={() => attempt(save)}>
        {text.download}
      </Button>
    </>
  );
}

/** For someone whose partner has yet to come. */
export function PartnersLink({ view, me }: MemberProps): VNode | null {
  const entrant = ownEntrant(view, me);
  const partner = entrant?.players.find(({ unclaimed }) => unclaimed);
  return partner && !entrant?.withdrawn && !view.endedAt ? <SendLink view={view} player={partner} isWide /> : null;
}
