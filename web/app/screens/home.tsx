import { DailyCard } from '../home/daily-card.tsx';
import { YourCompetitions } from '../home/your-competitions.tsx';
import '../home/home.css';
import type { VNode } from 'preact';
import { useProfile } from '../../account/identity.ts';
import { UnknownPlayer } from '../../account/unknown-player.tsx';
import { SiteLinks } from '../../core/site-links.tsx';
import { preferences } from '../../core/storage/preferences.ts';
import { homeText as text } from '../../core/text/home.ts';
import { onlineText } from '../../core/text/online.ts';
import { LinkList, type ListedLink } from '../../core/ui/link-list.tsx';
import { Hero } from '../home/hero.tsx';
import { LocalGames } from '../home/local-games.tsx';
import { YourMatches } from '../home/your-matches.tsx';
import { YourRecord } from '../home/your-record.tsx';

// Functions, since this file is loaded before the language is.
const links = (): ListedLink[] => [
  { href: '/how-to-play', icon: 'book', label: text.howToPlay },
  { href: '/recent', icon: 'again', label: text.recentGames },
  { href: '/top', icon: 'trophy', label: text.topPlayers },
  { href: '/competitions', icon: 'people', label: text.newCompetition },
  { href: '/board', icon: 'plus', label: text.setBoard },
  { href: '/replay', icon: 'file', label: text.openRecord },
  { href: '/demo', icon: 'phone', label: text.demo },
];

const learn = (): ListedLink => ({ href: '/how-to-play', icon: 'book', label: text.firstTime });
const signIn = (): ListedLink => ({ href: '/link', icon: 'key', label: onlineText.alreadyPlay });

export default function Home(): VNode {
  const profile = useProfile();
  return (
    <div class="home">
      <Hero />
      <main class="home-body">
        <div class="stack loose">
          <UnknownPlayer />
          <div class="home-online stack loose">{profile && <YourMatches key={profile.player.id} />}</div>
          {profile && <YourCompetitions key={profile.player.id} />}
          {!profile && !preferences.hintSeen.value && <LinkList label={text.learn} links={[learn()]} />}
          <LocalGames />
          <DailyCard />
        </div>
        <div class="stack loose home-side">
          <YourRecord online={profile?.record} />
          <LinkList label={text.more} links={profile ? links() : [...links(), signIn()]} />
        </div>
      </main>
      <footer>
        <p class="home-promise muted small">{text.promise}</p>
        <SiteLinks />
      </footer>
    </div>
  );
}
