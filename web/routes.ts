import type { FunctionComponent } from 'preact';
import Home from './screens/home.tsx';
import { lazyScreen } from './ui/lazy-screen.tsx';

/** Every screen by its URL. A screen reads its parameters with `useRoute()`. Only Home is in the first script. */
export const routes: Record<string, FunctionComponent> = {
  '/': Home,
  '/settings': lazyScreen(() => import('./screens/settings.tsx')),
};
