// The set phrases. They are stored and sent by name, so that each reader gets them in their own language.

export const MESSAGE_PHRASES = {
  hello: 'Hello!',
  luck: 'Good luck!',
  shot: 'Nice shot!',
  unlucky: 'Unlucky!',
  thanks: 'Thank you!',
  wait: 'One moment, please.',
  game: 'Good game!',
  again: 'Another match?',
} as const;

/** For the winner of a match to ask. */
export const QUESTION_PHRASES = {
  day: 'What was the best part of your day?',
  teacher: 'Who taught you to play carrom?',
  plans: 'What are you looking forward to?',
  meeting: 'What shall we do when we next meet?',
} as const;

/** Each is named after the question that it answers. */
export const ANSWER_PHRASES = {
  'day-match': 'This match!',
  'day-family': 'Time with my family.',
  'day-later': 'It is still to come.',
  'teacher-family': 'My family.',
  'teacher-friends': 'My friends.',
  'teacher-self': 'I taught myself.',
  'plans-rematch': 'Beating you next time!',
  'plans-holiday': 'A holiday.',
  'plans-friends': 'Seeing my friends.',
  'meeting-carrom': 'Play carrom, of course!',
  'meeting-tea': 'Have some tea.',
  'meeting-yours': 'You choose.',
} as const;

export const PHRASES = { ...MESSAGE_PHRASES, ...QUESTION_PHRASES, ...ANSWER_PHRASES };

export type Phrase = keyof typeof PHRASES;

export const namesOf = <Name extends Phrase>(phrases: Record<Name, string>): Name[] => Object.keys(phrases) as Name[];
