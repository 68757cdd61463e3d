import { ENDING_TEXT, type SayEnding } from '../../../common/ending-text.ts';
import { messages } from './messages.ts';

export const endingText: (language: string) => SayEnding = messages('ending', ENDING_TEXT);
