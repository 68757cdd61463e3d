import { PHRASES } from '../../../common/phrases.ts';
import { messages } from './messages.ts';

export const phraseText = messages('phrase', PHRASES);
