// A mistyped name leaves its setting at the default, which may be an empty database or open sign-up. But the
// environment and the file are shared, and another program's name may lie as close to one of ours as a slip does.
import { distance } from 'fastest-levenshtein';
import { accepts, SETTING_NAMES } from '../../api/core/settings.ts';

/** One letter away from HOST or PORT is usually another word. */
const SHORT_NAME = 4;
/** From this many letters, two slips still leave a name that can only be ours. */
const LONG_NAME = 10;
/** Common elsewhere, and harmless if it was meant for us. */
const OTHER_PROGRAMS = ['LOGLEVEL'];

const lettersOf = (name: string): string => name.toUpperCase().replace(/[^A-Z0-9]/g, '');

function hasTwoSwapped(given: string, ours: string): boolean {
  return [...ours.slice(1)].some((letter, at) => given === ours.slice(0, at) + letter + ours[at] + ours.slice(at + 2));
}

/** Whether the value speaks for the setting. One that takes any text learns nothing from it. */
function suits(setting: string, value: string): boolean {
  const asSwitch = /^(on|off|true|false|yes|no|0|1)$/i.test(value) && accepts(setting, 'on');
  return !accepts(setting, 'any text') && (asSwitch || accepts(setting, value));
}

function isSlipFor(setting: string, name: string, value: string): boolean {
  const [given, ours] = [lettersOf(name), lettersOf(setting)];
  if (given === ours || hasTwoSwapped(given, ours)) return true;
  if (ours.length <= SHORT_NAME) return false;
  if (given === ours.slice(1)) return true;
  // EMAIL_FROM and DEVICE_KEY are other words, and the address of a MongoDB is not for us under any name.
  if (given[0] !== ours[0] || (value.includes('://') && !accepts(setting, value))) return false;

  const slips = distance(given, ours);
  const isPlural = given.replace(/[S\d]$/, '') === ours.replace(/S$/, '');
  if (slips === 1 && !isPlural) return true;
  return slips <= (ours.length >= LONG_NAME ? 2 : 1) && suits(setting, value);
}

/** The setting that a name was probably meant for, unless it is a setting itself or looks like another program's. */
export function settingMeantBy(name: string, value: string): string | undefined {
  if (!value || [...SETTING_NAMES, ...OTHER_PROGRAMS].includes(name)) return undefined;
  return SETTING_NAMES.find((setting) => isSlipFor(setting, name, value));
}

export const isSpeltAlike = (name: string, setting: string): boolean => lettersOf(name) === lettersOf(setting);
