import type { FunctionComponent, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { LocationProvider, Route, Router } from 'preact-iso/router';
import { isSuspended, signedOut } from '../account/identity.ts';
import { lazyPart } from '../core/ui/lazy-part.tsx';
import { lazyScreen } from '../core/ui/lazy-screen.tsx';
import { AppNoticeContext } from '../core/ui/screen.tsx';
import { Toasts } from '../core/ui/toast.tsx';
import { MODES, type Mode } from '../solo/local/saved-game.ts';
import Home from './screens/home.tsx';
import NotFound from './screens/not-found.tsx';
import { Upkeep } from './upkeep.ts';

/** An address that names no game leads on to the latest. */
const localRoutes = (mode: Mode): [string, FunctionComponent][] => [
  [`/${mode}/new`, lazyScreen(() => import('./screens/local-setup.tsx'))],
  [`/${mode}/result`, lazyScreen(() => import('./screens/latest-game.tsx'))],
  [`/${mode}/replay`, lazyScreen(() => import('./screens/latest-game.tsx'))],
  [`/${mode}/:id?`, lazyScreen(() => import('./screens/local-game.tsx'))],
  [`/${mode}/:id/result`, lazyScreen(() => import('./screens/local-result.tsx'))],
  [`/${mode}/:id/replay`, lazyScreen(() => import('./screens/local-replay.tsx'))],
];

/** Every screen by its URL. A screen reads its parameters with `useRoute()`. Only Home is in the first script. */
const routes: Record<string, FunctionComponent> = {
  '/': Home,
  ...Object.fromEntries(MODES.flatMap(localRoutes)),
  '/more': lazyScreen(() => import('./screens/more.tsx')),
  '/matches': lazyScreen(() => import('./screens/all-matches.tsx')),
  '/with/:playerId': lazyScreen(() => import('./screens/pair.tsx')),
  '/recent': lazyScreen(() => import('./screens/recent-games.tsx')),
  '/new': lazyScreen(() => import('./screens/new-match.tsx')),
  '/join/:code?': lazyScreen(() => import('./screens/join.tsx')),
  '/t/:token?': lazyScreen(() => import('./screens/turn.tsx')),
  '/m/:id/:part?': lazyScreen(() => import('./screens/match.tsx')),
  '/daily/:date?/:part?/:whose?': lazyScreen(() => import('./screens/daily.tsx')),
  '/board/:code?/:part?': lazyScreen(() => import('./screens/set-board.tsx')),
  '/competitions': lazyScreen(() => import('./screens/new-competition.tsx')),
  '/c/:id': lazyScreen(() => import('./screens/competition.tsx')),
  '/follow/:token/:part?': lazyScreen(() => import('./screens/follow.tsx')),
  '/top': lazyScreen(() => import('./screens/top-players.tsx')),
  '/demo': lazyScreen(() => import('./screens/demo.tsx')),
  '/quick': lazyScreen(() => import('./screens/quick-match.tsx')),
  '/watch/:token/:part?': lazyScreen(() => import('./screens/watch.tsx')),
  '/s/:code?': lazyScreen(() => import('./screens/shot.tsx')),
  '/replay': lazyScreen(() => import('./screens/open-record.tsx')),
  '/replay/file': lazyScreen(() => import('./screens/file-replay.tsx')),
  '/how-to-play/:part?': lazyScreen(() => import('./screens/how-to-play.tsx')),
  '/link': lazyScreen(() => import('./screens/link.tsx')),
  '/unsubscribe/:token': lazyScreen(() => import('./screens/unsubscribe.tsx')),
  '/settings': lazyScreen(() => import('./screens/settings.tsx')),
};

const Standing = lazyPart(async () => (await import('../account/standing.tsx')).Standing);

/** Changes when a suspension is lifted, so that a screen which was refused starts again. */
function useTimesLifted(): number {
  const seen = useRef({ wasSuspended: false, times: 0 }).current;
  if (seen.wasSuspended && !isSuspended.value) seen.times++;
  seen.wasSuspended = isSuspended.value;
  return seen.times;
}

export function App(): VNode {
  const timesLifted = useTimesLifted();
  return (
    <LocationProvider scope={/^\/(?!api\/)/}>
      <AppNoticeContext.Provider value={isSuspended.value || signedOut.value ? <Standing /> : null}>
        <Router key={timesLifted}>
          {Object.entries(routes).map(([path, screen]) => (
            <Route key={path} path={path} component={screen} />
          ))}
          <Route default component={NotFound} />
        </Router>
      </AppNoticeContext.Provider>
      <Toasts />
      <Upkeep />
    </LocationProvider>
  );
}
