// A regular expression for a name as someone might type it: in any case, and with or without its accents.
// PostgreSQL's own matching knows only the letters of the database's locale, which may be no more than ASCII.

const { compare } = new Intl.Collator('en', { sensitivity: 'base' });

/** The alphabets that have cases or accents all lie below this. */
const ALPHABETS_END = 0x2e00;

const START_LETTERS = 3;

/** Turkish sorts them apart, but a keyboard may have only one. */
const DOTTED_AND_DOTLESS = 'Iiİı';

const oneOf = (characters: string[]): string => `[${characters.join('').replace(/[\\\]^[-]/g, '\\$&')}]`;

/** Accents, Arabic's short vowels and the like. An Indic vowel sign makes another word, and sorts as one. */
const isMark = (character: string): boolean => /[\p{M}\p{Lm}\p{Cf}]/u.test(character) && compare(character, '') === 0;

const withoutMarks = (text: string): string =>
  [...text.normalize('NFD')]
    .filter((character) => !isMark(character))
    .join('')
    .normalize('NFC');

/** PostgreSQL's time for each row grows with the pattern's length, so `start` rules most rows out before `whole` is tried. */
export function namePatterns(text: string): { start: string; whole: string } {
  const all = Array.from({ length: ALPHABETS_END }, (_, code) => String.fromCharCode(code));
  const letters = all.filter((each) => /\p{L}/u.test(each)).map((letter) => [letter, withoutMarks(letter)]);

  function formsOf(character: string): string[] {
    const typed = DOTTED_AND_DOTLESS.includes(character) ? [...DOTTED_AND_DOTLESS] : [character];
    return [
      ...typed,
      ...letters.flatMap(([letter, bare]) => (typed.some((each) => compare(bare, each) === 0) ? letter : [])),
    ];
  }
  const parts = [...(withoutMarks(text) || text)].map((each) => oneOf(isMark(each) ? [each] : formsOf(each)));
  const anyMarks = `${oneOf(all.filter(isMark))}*`;
  return { start: parts.slice(0, START_LETTERS).join(anyMarks), whole: parts.join(anyMarks) };
}
