import { messages } from './messages.ts';

export const accountText = messages('account', {
  you: 'You',
  name: 'Your name',
  save: 'Save',
  managed: 'You are {name}. Your name comes from the app that you play from.',
  renamed: 'Your name is changed.',
  listed: 'Show me in Top players',
  sharesLocalTime: 'Show my local time',
  sharesLocalTimeHint: 'Those you play see what time it is for you, and so when not to expect a shot.',
  offline: 'The server cannot be reached, so these cannot be changed just now.',
  nobody: 'Your name, notifications and devices will be here once you have played online.',
  alreadyPlay: 'I already play',
  copy: 'Copy',
  copied: 'Copied.',
  copyByHand: 'This browser would not copy it. It is selected, for you to copy.',

  devices: {
    title: 'Devices',
    current: 'This device',
    browserOn: '{browser} on {system}',
    program: 'Another program',
    lastUsed: 'Last used {day, date, ::dMMMy}',
    lastUsedNotified: 'Last used {day, date, ::dMMMy} · notified',
    useCode: 'Sign in with a code',
    signOut: 'Sign out',
    signOutOf: 'Sign out {label}',
    confirm: 'Sign out {label}?',
    confirmHere: 'Sign out here?',
    consequence: 'It stops getting notifications, and needs a code to sign in again. Your matches go on.',
    consequenceHere: 'You will need a code to sign in again. Shots that have not been sent yet are lost.',
    lastWayIn: 'This is your only device and you have no recovery code. You could never get back to your matches.',
  },

  link: {
    open: 'Link another device',
    how: 'Scan this with the other device. Or open the game there, tap “I already play” and enter the code.',
    qr: 'QR code that signs another device in',
    validFor:
      'It works once, for the next {minutes, plural, =1 {minute} other {# minutes}}. Whoever has it can play as you.',
    used: 'The code has been used, and the other device is signed in.',
    expired: 'That code has run out.',
    again: 'Make a new code',
  },

  recovery: {
    title: 'Recovery code',
    make: 'Make a recovery code',
    replace: 'Replace my recovery code',
    none: 'There is no password. If you lose every device, only a recovery code brings your matches back.',
    kept: 'You have a recovery code. If you have lost it, replace it.',
    replaces: 'Your old code goes on working until you say that you have saved this one.',
    replaced: 'Your old recovery code no longer works.',
    keep: 'Keep this somewhere safe, away from this device. It is shown only now, and whoever has it can play as you.',
    use: 'To use it, tap “I already play” on any device.',
    done: 'I have saved it',
  },

  blocked: {
    title: 'Blocked players',
    hint: 'They cannot challenge, nudge or call you, and you are never paired.',
    unblock: 'Unblock',
  },

  data: {
    title: 'Your data',
    export: 'Export my data',
    delete: 'Delete me',
    confirm: 'Delete {name}?',
    consequence:
      'Your name, record and devices are removed for good, and you give up any match in play. Your opponents keep their matches, against “Former player”.',
    confirmAction: 'Delete for good',
    deleted: 'Your player has been deleted.',
  },

  signIn: {
    intro: 'Bring your name and your matches to this device.',
    code: 'Link code or recovery code',
    action: 'Sign in',
    scanned: 'Sign in only if this code is from a device of your own.',
    replaces: 'This device plays as {name}. Signing in as someone else signs {name} out here.',
    strands: 'Make a recovery code in Settings first if you want to keep that player’s matches.',
    welcome: 'Welcome back, {name}.',
    helpTitle: 'Where to get a code',
    help: [
      {
        title: 'From a device where you play',
        detail: 'Open Settings there and tap “Link another device”.',
      },
      {
        title: 'Joined inside a chat app?',
        detail:
          'Your seat is in that app’s own browser, and the used invite cannot give it to another. Tap the invite in the chat again, go back to Home, then open Settings and tap “Link another device”.',
      },
      {
        title: 'Lost every device?',
        detail: 'Enter the recovery code that you saved. Without one, ask your friend for a new invite.',
      },
    ],
  },
});
