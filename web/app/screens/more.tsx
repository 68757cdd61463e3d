import './more.css';
import type { VNode } from 'preact';
import { signedIn, useProfile } from '../../account/identity.ts';
import { homeText } from '../../core/text/home.ts';
import { moreText as text } from '../../core/text/more.ts';
import { onlineText } from '../../core/text/online.ts';
import { LinkList, type ListedLink } from '../../core/ui/link-list.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { useOthersPlaying } from '../home/others-playing.ts';
import { YourRecord } from './your-record.tsx';

/** What Home has no room for. */
export default function More(): VNode {
  const profile = useProfile();
  const othersPlaying = useOthersPlaying();
  const links: (ListedLink | false | null)[] = [
    signedIn.value && { href: '/matches', icon: 'people', label: onlineText.list.all },
    { href: '/recent', icon: 'again', label: text.recentGames },
    { href: '/competitions', icon: 'trophy', label: text.newCompetition },
    { href: '/board', icon: 'plus', label: text.setBoard },
    { href: '/replay', icon: 'file', label: text.openRecord },
    { href: '/demo', icon: 'phone', label: text.demo },
    othersPlaying && { href: '/top', icon: 'crown', label: text.topPlayers },
  ];
  return (
    <Screen title={homeText.more}>
      <YourRecord online={profile?.record} />
      <LinkList label={homeText.more} links={links.flatMap((link) => link || [])} />
    </Screen>
  );
}
