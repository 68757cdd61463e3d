import { messages } from './messages.ts';

export const settingsText = messages('settings', {
  title: 'Settings',
  look: 'Look',
  style: 'Board style',
  styles: { royal: 'Royal', midnight: 'Midnight', emerald: 'Emerald' },
  theme: 'Theme',
  themes: { system: 'Automatic', light: 'Light', dark: 'Dark' },
  play: 'Play',
  guide: 'Aim guide',
  guides: { off: 'Off', short: 'Short', full: 'Full' },
  guideHint:
    'Shows where the striker will go. A game may allow less, for both sides alike: see More options when you set it up.',
  sound: 'Sound',
  vibration: 'Vibration',
  notSaved: 'This browser is not saving anything, so these settings last only until you close the page.',
  lineUp: 'Line up, then shoot',
  lineUpHint: 'Letting go keeps the aim. Adjust it with a dial, then press Shoot.',
  precision: 'Precision controls',
  precisionHint: 'Sliders and numbers for placement, angle and power. A touch on the board then changes nothing.',
  turnBoard: 'Turn the board',
  turnBoardHint: 'In Pass & play, the board turns to face each shooter. Switch off for a device flat on the table.',
  showHint: 'Show the first-time hint again',
  hintWillShow: 'The hint will show on your next board.',
});
