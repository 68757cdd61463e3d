import '../core/ui/tokens.css';
import '../core/ui/base.css';
import { render } from 'preact';
import { hostTheme } from '../account/place.ts';
import { loadLanguage } from '../core/language.ts';
import { followAppearance } from '../core/ui/appearance.ts';
import { toleratePageTranslators } from '../core/ui/page-translators.ts';
import { repairAddress } from '../core/ui/pasted-address.ts';
import { dropStrayTaps } from '../core/ui/steady-taps.ts';
import { installServiceWorker } from '../core/updates.ts';
import { App } from './app.tsx';

repairAddress();
followAppearance(hostTheme);
dropStrayTaps();
toleratePageTranslators();
void loadLanguage().then(() => {
  render(<App />, document.getElementById('app') as HTMLElement);
  if (import.meta.env.PROD) installServiceWorker();
});
