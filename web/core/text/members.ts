import { messages } from './messages.ts';

export const memberText = messages('member', {
  list: {
    open: 'Add a list of members',
    late: 'Add a late entry',
    label: 'Names',
    hint: 'One a line. Paste them from a chat or a spreadsheet.',
    pairsHint:
      'A pair on each line, as “Asha & Ben”, or the columns Name and Partner. Anyone alone is given a partner.',
    file: 'Choose a CSV file',
    check: 'Check the list',
    understood: 'Is this right?',
    ignored: '{count, plural, one {Line {lines} is left out.} other {Lines {lines} are left out.}}',
    entered: 'Already in',
    skip: 'Leave out those who are already in',
    save: '{count, plural, one {Add # entrant} other {Add # entrants}}',
    back: 'Change the list',
    others: 'Invite someone who is not on the list',
    own: {
      ask: 'Are you on this list?',
      none: 'No',
      hint: 'You are already in, as {name}. If the list has you too, choose that name, or you will be in twice.',
    },
  },

  link: {
    unopened: 'Link not opened',
    count: '{count, plural, one {# person has} other {# people have}} yet to open their link. Send each their own.',
    atStart:
      '{count, plural, one {# person has} other {# people have}} yet to open their link. It will still work, but their time runs whether they open it or not.',
    removed: 'Their link stops working. You can add them again from a list.',
    send: 'Send {name} their link',
    label: 'Link for {name}',
    private: 'Send it to {name} alone. Whoever opens it can play as them here.',
    message: '{name}, this is your own link for {competition}. Keep it, and do not pass it on.',
    download: 'Download their links (CSV)',
    reissue: 'Make a new link',
    reissueTitle: 'Make a new link for {name}?',
    reissueDetail: 'It seats them in this competition from any browser. Their earlier links stop working.',
  },

  pairs: {
    alone: 'No partner',
    partner: 'Partner of {name}',
    draw: 'Draw partners',
    drawn: 'Anyone with no partner is given one at random.',
    name: 'Your partner’s name',
    nameHint: 'You get a link to send them. Leave it empty to be given a partner.',
  },

  substitute: {
    open: 'Substitute',
    title: 'A substitute for {name}',
    name: 'The substitute’s name',
    detail: 'They take over the place as it stands, with its results and any match in play.',
  },

  reinstate: {
    action: 'Bring back',
    title: 'Bring {name} back?',
    detail: 'What they lost by leaving is played after all, if its round is still open.',
    removed: 'Removed',
  },

  late: { title: 'Who is late', label: 'Message for the club’s chat' },

  claim: {
    yours: 'This place is for {name}.',
    leave:
      'The organiser, and whoever sent this link, could use it to take your seat in this competition, and nowhere else.',
    action: 'I am {name}',
    asSelf: 'Enter as {name}',
    entered: 'You are in this competition already, as {own}. This link is for {name}.',
    taken: 'This link is {name}’s, and you are signed in as someone else. If it was meant for you, tell the organiser.',
    allow: 'If I lose this browser, the organiser may send me a link to my matches here',
    gone: { title: 'This link no longer works', detail: 'Ask the organiser for a new one.' },
  },
});
