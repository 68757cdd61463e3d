import './ui/tokens.css';
import './ui/base.css';
import { render } from 'preact';
import { App } from './app.tsx';
import { followAppearance } from './ui/appearance.ts';

followAppearance();
render(<App />, document.getElementById('app') as HTMLElement);

// Absent over plain http, where the app works all the same, though not offline.
if (import.meta.env.PROD) navigator.serviceWorker?.register('/sw.js').catch(() => undefined);
