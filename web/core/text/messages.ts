// Turns a tree of English ICU messages into typed text in the player's language. docs/languages.md has the rules.
import type { GetICUArgs } from '@schummar/icu-type-parser';
import compile from 'icu-minify/compile';
import format from 'icu-minify/format';

type Tree = string | { readonly [key: string]: Tree } | readonly Tree[];
type Kinds = { ICUArgument: string | number; ICUNumberArgument: number; ICUDateArgument: Date };

/** A message with placeholders is a function of their values, and any other is a string. */
type Text<T> = T extends string
  ? T extends `${string}{${string}`
    ? (values: GetICUArgs<T, Kinds>) => string
    : string
  : { readonly [Key in keyof T]: Text<T[Key]> };

/** By id, such as `home.daily.title`. */
export type Translation = Record<string, string>;

/** Every message of the modules that have been loaded. */
export const english: Translation = {};

let spoken: { tag: string; translation: Translation } = { tag: 'en', translation: english };

/** Call it before the first screen is drawn, since screens keep the text that they have read. */
export function speak(tag: string, translation: Translation): void {
  spoken = { tag, translation };
}

export const language = (): string => spoken.tag;

/** For `Intl`. Digits are 0 to 9 in every language, as they are in codes and number fields. */
export const locale = (): string => (spoken.tag === 'en' ? 'en-GB' : `${spoken.tag}-u-nu-latn`);

const formatters: Parameters<typeof format>[3]['formatters'] = {
  getDateTimeFormat: (...settings) => new Intl.DateTimeFormat(...settings),
  getNumberFormat: (...settings) => new Intl.NumberFormat(...settings),
  getPluralRules: (...settings) => new Intl.PluralRules(...settings),
};

function say(id: string, values: Parameters<typeof format>[2]): string {
  return `${format(compile(spoken.translation[id] ?? english[id]), locale(), values, { formatters })}`;
}

function defineText(parent: object, key: string, id: string, tree: Tree): void {
  let get: () => unknown;
  if (typeof tree === 'string') {
    english[id] = tree;
    get = tree.includes('{') ? () => say.bind(null, id) : () => spoken.translation[id] ?? tree;
  } else {
    const branch = textOf(id, tree);
    get = () => branch;
  }
  Object.defineProperty(parent, key, { enumerable: true, get });
}

function textOf(name: string, tree: Exclude<Tree, string>): object {
  const text = Array.isArray(tree) ? [] : {};
  for (const [key, branch] of Object.entries(tree)) defineText(text, key, `${name}.${key}`, branch);
  return text;
}

export function messages<const T extends Exclude<Tree, string>>(name: string, tree: T): Text<T> {
  return textOf(name, tree) as Text<T>;
}
