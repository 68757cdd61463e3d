// The app's messages: a tree of English ones becomes typed text in the player's language.
import {
  formatMessage,
  localeOf,
  type Translation,
  type Values,
  type WithPlaceholders,
} from '../../../common/format-message.ts';

type Tree = string | { readonly [key: string]: Tree } | readonly Tree[];

/** A message with placeholders is a function of their values, and any other is a string. */
type Text<T> = T extends string
  ? T extends WithPlaceholders
    ? (values: Values<T>) => string
    : string
  : { readonly [Key in keyof T]: Text<T[Key]> };

/** Every message of the modules that have been loaded. */
export const english: Translation = {};

let spoken: { tag: string; translation: Translation } = { tag: 'en', translation: english };

/** Call it before the first screen is drawn, since screens keep the text that they have read. */
export function speak(tag: string, translation: Translation): void {
  spoken = { tag, translation };
}

export const language = (): string => spoken.tag;

export const locale = (): string => localeOf(spoken.tag);

const say = (id: string, values: object): string =>
  formatMessage(spoken.translation[id] ?? english[id], spoken.tag, values);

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
