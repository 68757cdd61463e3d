import { messages } from './messages.ts';

export const siteText = messages('site', {
  runBy: 'Run by {name}',
  contact: 'Contact',
  privacy: 'Privacy',
  kept: 'Matches are removed {days, plural, one {a day} other {# days}} after they end.',
});
