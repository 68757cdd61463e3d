import { messages } from './messages.ts';

/** What a match's own screens say when it is a competition's fixture. */
export const fixtureText = messages('fixture', {
  line: 'Finish by {time} · {name}',
  replayed: 'Go to the match that replaces it',
  open: 'Go to {name}',
  waysOut:
    'This match is part of {name}. If you resign or leave, you lose the fixture. If you both call it off, it is played again.',
});
