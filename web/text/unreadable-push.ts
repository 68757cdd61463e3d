/** On its own, since the service worker needs no other text. */
export const unreadablePushText = { title: 'Carrom Anytime', body: 'There is news in one of your matches.' };
