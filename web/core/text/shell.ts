import { messages } from './messages.ts';

/** Words that the frame of the app and its common parts use. */
export const shellText = messages('shell', {
  /** `ltr` or `rtl`. */
  direction: 'ltr',
  language: 'Language',
  appName: 'Carrom Anytime',
  pageTitle: '{screen} · Carrom Anytime',
  back: 'Back',
  home: 'Home',
  close: 'Close',
  cancel: 'Cancel',
  dismiss: 'Dismiss',
  loading: 'Loading…',
  tryAgain: 'Try again',
  fileReady: 'Your file is ready.',
  saveFile: 'Save',
  fileNotSaved: 'The file could not be saved. Try again in a moment.',
  offline: { title: 'You are offline', detail: 'This needs a connection. Games on this device work without one.' },
  error: { title: 'Something went wrong' },
  screenFailed: 'This screen did not load. Check your connection, then try again.',
  notFound: { title: 'Nothing here', detail: 'That address missed the pocket. Check the link, or start from Home.' },
});
