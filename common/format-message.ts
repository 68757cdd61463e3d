// Fills in an ICU message, for the server and the app alike. docs/internals/working.md has the rules.
import type { GetICUArgs } from '@schummar/icu-type-parser';
import compile from 'icu-minify/compile';
import format from 'icu-minify/format';

/** One language's messages by id, such as `home.daily.title`. */
export type Translation = Record<string, string>;

/** The values that a message has placeholders for, so that the compiler can ask for them. */
export type Values<Source extends string> = GetICUArgs<
  Source,
  { ICUArgument: string | number; ICUNumberArgument: number; ICUDateArgument: Date }
>;

export type WithPlaceholders = `${string}{${string}`;

/** For `Intl`. Digits are 0 to 9 in every language, as they are in codes and number fields. */
export const localeOf = (language: string): string => (language === 'en' ? 'en-GB' : `${language}-u-nu-latn`);

const formatters: Parameters<typeof format>[3]['formatters'] = {
  getDateTimeFormat: (...settings) => new Intl.DateTimeFormat(...settings),
  getNumberFormat: (...settings) => new Intl.NumberFormat(...settings),
  getPluralRules: (...settings) => new Intl.PluralRules(...settings),
};

export function formatMessage(source: string, language: string, values?: object): string {
  return `${format(compile(source), localeOf(language), values as Parameters<typeof format>[2], { formatters })}`;
}
