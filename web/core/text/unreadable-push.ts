import { messages } from './messages.ts';

/** On its own, since the service worker needs no other text. The build writes it in, in every language. */
export const unreadablePushText = messages('unreadablePush', {
  title: 'Carrom Anytime',
  body: 'There is news in one of your matches.',
});
