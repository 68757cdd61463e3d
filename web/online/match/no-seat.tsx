import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { AlreadyPlay } from '../../account/name-form.tsx';
import { useAnswer } from '../../core/network/use-answer.ts';
import { readSite } from '../../core/site.ts';
import { inviteText } from '../../core/text/invite.ts';
import { matchText as text } from '../../core/text/match.ts';
import { shotText } from '../../core/text/shots.ts';
import { EmptyState, Loading } from '../../core/ui/states.tsx';

/** For a browser that has a match's address and no seat. A host app's user has no other device to link, and is not told to. */
export function NoSeat(): VNode {
  const { answer: site, error } = useAnswer(() => readSite(), []);
  const isForShot = 'shot' in useLocation().query;
  if (!site && !error) return <Loading />;
  const detail = isForShot ? shotText.playersOnly : site?.hasHostApp ? text.guest.openFromApp : text.noSeat.detail;
  return (
    <EmptyState icon="key" title={text.noSeat.title} detail={detail}>
      <AlreadyPlay label={inviteText.join.full.action} />
    </EmptyState>
  );
}
