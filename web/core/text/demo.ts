import { messages } from './messages.ts';

export const demoText = messages('demo', {
  title: 'Carrom demo',
  idea: 'Carrom for two people who are rarely free at the same moment. Take a shot, and your friend answers when they can. Here you hold both phones.',
  invite: 'Play a friend for real',
  whichPhone: 'Phone in view',
  toPlay: 'To play',
  names: ['Asha', 'Ben'],
  starting: 'Seating two players…',
  phone: '{name}’s phone',
  ledger: 'What the server stores',
  lead: 'A shot is three integers. Each phone and the server play it out alone, and must end at the same hash.',
  firstShot: 'Pull back anywhere on {name}’s board and let go.',
  move: 'Move {number} · {name}',
  fields: { placement: 'placement', angle: 'angle', power: 'power' },
  otherActions: { place: 'Placed a coin', pass: 'Passed', forfeit: 'Gave up' },
  server: 'Server',
  agree: 'All three agree',
  differ: 'They differ',
  pending: 'On its way',
  testPush: 'Send a test push',
  restart: 'Start again',
});
