import { messages } from './messages.ts';

export const reportText = messages('report', {
  report: 'Report {name}',
  someone: 'Report',
  inCompetition: 'For the competition’s name, a listed name or the reason for an award, report the organiser, {name}.',
  reason: 'What is wrong?',
  hint: 'Only whoever runs this site will read it. The other player is not told.',
  messageHint: 'Only whoever runs this site will read it, with this message. The other player is not told.',
  needsReason: 'Say what is wrong, such as an offensive name.',
  send: 'Send report',
  sent: 'Thank you. Your report has been sent.',
});
