import './ui/tokens.css';
import './ui/base.css';
import { render } from 'preact';
import { App } from './app.tsx';
import { sendWhenConnected } from './online/errands.ts';
import { followAppearance } from './ui/appearance.ts';
import { installServiceWorker } from './updates/updates.ts';

followAppearance();
render(<App />, document.getElementById('app') as HTMLElement);
sendWhenConnected();

if (import.meta.env.PROD) installServiceWorker();
