// What the server says to players, as ICU messages. docs/languages.md has the rules.
import type { GetICUArgs } from '@schummar/icu-type-parser';
import compile from 'icu-minify/compile';
import format from 'icu-minify/format';
import { TRANSLATIONS, type Translation } from './languages.ts';

type Values<Source extends string> = GetICUArgs<
  Source,
  { ICUArgument: string | number; ICUNumberArgument: number; ICUDateArgument: Date }
>;

export type Arguments<Source extends string> = Source extends `${string}{${string}` ? [Values<Source>] : [];

/** Says one of a group's messages. The compiler asks for the values that its English has placeholders for. */
export type Say<Group extends Translation> = <Key extends keyof Group & string>(
  key: Key,
  ...values: Arguments<Group[Key]>
) => string;

/** Every message of the modules that have been loaded. */
export const english: Translation = {};

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

const formatters: Parameters<typeof format>[3]['formatters'] = {
  getDateTimeFormat: (...settings) => new Intl.DateTimeFormat(...settings),
  getNumberFormat: (...settings) => new Intl.NumberFormat(...settings),
  getPluralRules: (...settings) => new Intl.PluralRules(...settings),
};

/** For `Intl`. Digits are 0 to 9 in every language, as in the app. */
const localeOf = (language: string): string => (language === 'en' ? 'en-GB' : `${language}-u-nu-latn`);

export function messages<const Group extends Translation>(
  name: string,
  group: Group,
): (language: string) => Say<Group> {
  for (const [key, source] of Object.entries(group)) english[`${name}.${key}`] = source;
  return (language) =>
    (key, ...[values]) => {
      const source = TRANSLATIONS[language][`${name}.${key}`] ?? group[key];
      return `${format(compile(source), localeOf(language), values as Parameters<typeof format>[2], { formatters })}`;
    };
}

/** A name is isolated where it could turn its sentence round. English with a left-to-right name stays bare. */
export function named(name: string, language: string): string {
  return language !== 'en' || RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

export function listed(items: string[], language: string): string {
  return new Intl.ListFormat(localeOf(language)).format(items);
}
