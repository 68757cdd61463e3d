import { messages } from './messages.ts';

export const levelNames = messages('levels', { easy: 'Easy', medium: 'Medium', hard: 'Hard', master: 'Master' });
