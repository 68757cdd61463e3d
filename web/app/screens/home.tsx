import '../home/home.css';
import type { VNode } from 'preact';
import { isSuspended, signedIn, signedOut, useProfile } from '../../account/identity.ts';
import { UnknownPlayer } from '../../account/unknown-player.tsx';
import { SiteLinks } from '../../core/site-links.tsx';
import { preferences } from '../../core/storage/preferences.ts';
import { homeText as text } from '../../core/text/home.ts';
import { onlineText } from '../../core/text/online.ts';
import { Button } from '../../core/ui/button.tsx';
import { lazyPart } from '../../core/ui/lazy-part.tsx';
import { NotLoaded } from '../../core/ui/lazy-screen.tsx';
import { AppNotice } from '../../core/ui/screen.tsx';
import { Hero } from '../home/hero.tsx';
import { LocalGames } from '../home/local-games.tsx';

// A newcomer has no use for it.
const YourMatches = lazyPart(() =>
  import('../home/your-matches.tsx').then(
    (module) => module.YourMatches,
    () => NotLoaded,
  ),
);
const SeatUses = lazyPart(async () => (await import('../../account/seats/uses.tsx')).SeatUses);
const RefusedAddress = lazyPart(async () => (await import('../../account/mail/address-dialog.tsx')).RefusedAddress);

export default function Home(): VNode {
  const profile = useProfile();
  const player = signedIn.value?.player;
  const isKnown = player || isSuspended.value || signedOut.value;
  const isNew = !isKnown && !preferences.hintSeen.value;
  return (
    <div class={isKnown ? 'home returning' : 'home'}>
      <Hero />
      <main class="home-body">
        <AppNotice />
        <UnknownPlayer />
        {profile?.seatUses && <SeatUses />}
        {profile?.email === 'refused' && <RefusedAddress />}
        <div class="home-online">{player && !isSuspended.value && <YourMatches key={player.id} />}</div>
        <div class="stack">
          <LocalGames />
          <nav class="home-links" aria-label={text.more}>
            <Button
              variant={isNew ? 'secondary' : 'quiet'}
              class={isNew ? 'first-time' : ''}
              icon="book"
              href="/how-to-play"
            >
              {isNew ? text.firstTime : text.howToPlay}
            </Button>
            {!profile && !isSuspended.value && (
              <Button variant="quiet" icon="key" href="/link">
                {onlineText.alreadyPlay}
              </Button>
            )}
            <Button variant="quiet" icon="more" href="/more">
              {text.more}
            </Button>
          </nav>
        </div>
      </main>
      <footer>
        <p class="home-promise muted small">{text.promise}</p>
        <SiteLinks />
      </footer>
    </div>
  );
}
