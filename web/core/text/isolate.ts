const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
/** Line and paragraph breaks, each of which would end an isolate early. */
const BREAKS = /[\p{Cc}\u2028\u2029]/gu;
/** No script stacks more than a few marks on one letter. */
const PILED_MARKS = /(\p{M}{4})\p{M}+/gu;

/** Users' text without what could reach outside its own box: direction overrides and towers of marks. */
export function tame(text: string): string {
  return text.replace(DIRECTION_CONTROLS, '').replace(BREAKS, ' ').replace(PILED_MARKS, '$1');
}

/** Users' text made safe to put inside a sentence, so that a right-to-left name does not reorder its neighbours. */
export function isolate(text: string): string {
  return `\u2068${tame(text)}\u2069`;
}
