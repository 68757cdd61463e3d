import type { VNode } from 'preact';
import { LocationProvider, Route, Router } from 'preact-iso/router';
import { routes } from './routes.ts';
import NotFound from './screens/not-found.tsx';
import { Toasts } from './ui/toast.tsx';
import { Upkeep } from './upkeep.ts';

export function App(): VNode {
  return (
    <LocationProvider scope={/^\/(?!api\/)/}>
      <Router>
        {Object.entries(routes).map(([path, screen]) => (
          <Route key={path} path={path} component={screen} />
        ))}
        <Route default component={NotFound} />
      </Router>
      <Toasts />
      <Upkeep />
    </LocationProvider>
  );
}
