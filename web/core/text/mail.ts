import { messages } from './messages.ts';

/** Shown only on a site that sends mail. */
export const mailText = messages('email', {
  title: 'Email',
  turns: 'Email me my turns',
  why: 'We write when a turn is waiting and no notification has reached you. The address also brings you back on any phone. No other player sees it.',
  address: 'Email address',
  addressRule: 'Type one whole email address, such as asha@example.com.',
  send: 'Send me a code',
  haveCode: 'I have a code',
  sent: 'Type the code that we are sending to {address}. If it does not come, look in your spam folder.',
  code: 'Code from the email',
  confirm: 'Confirm',
  again: 'Change the address, or send again',
  done: 'Your turns will come by email.',
  orInstall: 'Or get notifications',
  undeliverable: 'Email to {address} was refused. Check the address, or try another.',
  refused: 'Your email address has refused our mail, so your turns are no longer sent there.',
  mend: 'Check the address',
  inUse: 'Your address is {address}. It also brings you back on any phone.',
  change: 'Change address',
  remove: 'Remove address',
  removing:
    'You will get no more turns by email, the links in earlier ones end, and the address no longer signs you in.',
  keep: 'There is no password. An email address or a recovery code brings you back on any phone.',
  signIn: {
    title: 'Sign in by email',
    intro: 'If you gave us your address, it brings your player back.',
    sent: 'If a player here uses {address}, a code is on its way. If it does not come, look in your spam folder.',
  },
  usedLink: 'A link in your email was used to take your seat',
  stop: {
    title: 'Stop emails about your turns?',
    detail: 'Your address still signs you in. You can switch them on again in Settings.',
    action: 'Stop these emails',
    off: 'This site sends no email',
    done: 'You will get no more emails about your turns',
  },
});
