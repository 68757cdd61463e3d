// The server's messages, each said in the language of its reader.
import {
  formatMessage,
  localeOf,
  type Translation,
  type Values,
  type WithPlaceholders,
} from '../../../common/format-message.ts';
import { TRANSLATIONS } from './languages.ts';

export type Arguments<Source extends string> = Source extends WithPlaceholders ? [Values<Source>] : [];

/** Says one of a group's messages. The compiler asks for the values that its English has placeholders for. */
export type Say<Group extends Translation> = <Key extends keyof Group & string>(
  key: Key,
  ...values: Arguments<Group[Key]>
) => string;

/** Every message of the modules that have been loaded. */
export const english: Translation = {};

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

export function messages<const Group extends Translation>(
  name: string,
  group: Group,
): (language: string) => Say<Group> {
  for (const [key, source] of Object.entries(group)) english[`${name}.${key}`] = source;
  return (language) =>
    (key, ...[values]) =>
      formatMessage(TRANSLATIONS[language][`${name}.${key}`] ?? group[key], language, values);
}

/** A name is isolated where it could turn its sentence round. English with a left-to-right name stays bare. */
export function named(name: string, language: string): string {
  return language !== 'en' || RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

export function listed(items: string[], language: string): string {
  return new Intl.ListFormat(localeOf(language)).format(items);
}
