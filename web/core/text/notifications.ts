import { messages } from './messages.ts';

export const notificationsText = messages('notifications', {
  title: 'Notifications',
  thisDevice: 'Notify this device',
  status: {
    on: 'You will hear when a match needs you.',
    off: 'Notifications are switched off on this device.',
    unasked: 'Notifications are off until you allow them. Your browser will ask.',
    insecure:
      'Notifications are off, because this address is plain http. They need https, and so do playing with no connection and calls. Whoever runs this server can set that up. Your matches work all the same.',
    'not-installed': 'An iPhone or iPad notifies you only once this app is on the Home Screen.',
    unsupported:
      'This browser cannot show notifications. If this is a private window or a chat app’s own browser, open the game in your usual one.',
    denied:
      'Notifications are blocked for this site. Allow them in the site’s settings in your browser, or in the app’s settings on your phone, then come back.',
    failed:
      'Notifications are off, because your browser could not reach its push service. Some browsers have a setting that switches it off.',
    refused: 'Notifications are off, because this server does not send to your browser’s push service.',
  },
  test: 'Send a test',
  tested: {
    sent: 'Sent. It should appear in a moment.',
    gone: 'Not sent: your browser’s push service has dropped this device. Switch notifications off and on again.',
    refused: 'Not sent: your browser’s push service refused it. Tell whoever runs this site.',
    failed: 'Not sent: your browser’s push service is not answering. Try again later.',
  },

  kindsTitle: 'Tell me when',
  everyDevice: 'These and quiet hours apply to all your devices.',
  kinds: {
    turn: 'It is my turn',
    joined: 'A friend joins',
    challenge: 'I get a challenge or a rematch',
    reminder: 'My time is running out',
    time: 'I am given more time',
    nudge: 'I am nudged',
    waiting: 'Someone waits for me at a live match',
    offer: 'I am asked to stop the clock or call a match off',
    cancelled: 'A match is called off',
    ended: 'A match ends',
    message: 'I get a message',
    question: 'A winner’s question is asked or answered',
  },

  quiet: 'Quiet hours',
  quietHint: 'Notifications wait until they end. A turn’s time keeps running, so its reminder comes before they begin.',
  from: 'From',
  to: 'Until',
  sameTimes: 'Choose two different times.',
  inZone: 'Time zone: {zone}.',
  useZone: 'Use this device’s time zone, {zone}',

  offer: {
    question: 'Want to know when it is your turn?',
    accept: 'Notify me',
    decline: 'No thanks',
    insecure: 'No notifications here: they need https. Look in now and then.',
    done: 'You will be told when it is your turn.',
  },

  install: {
    open: 'Show me how',
    title: 'Add to Home Screen',
    share: 'In Safari, tap Share. It may be under the ⋯ button.',
    add: 'Choose “Add to Home Screen”, then Add.',
    notSignedIn: 'My matches are not there',
    carry: 'In the Home Screen app, tap “I already play”, and enter this code. Your matches come with you.',
    allow: 'Open Carrom from the Home Screen, and switch on notifications in its Settings.',
  },
});
