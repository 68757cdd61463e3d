// Why a list is refused. Each names the line, where there is one, and what to do.
import { Problem } from '../../core/problems.ts';
import { type Arguments, messages } from '../../core/text/messages.ts';

const FAULTS = {
  empty: 'There are no names in this list.',
  notText: 'This file is not plain text. Save it as “CSV UTF-8”, or copy its cells and paste them.',
  tooManyLines: 'The list has more than {most} lines. Keep only the members.',
  tooMany: 'Line {line}: there is no room for any more. This competition can have at most {most} entrants.',
  tooManyForLeague: 'Line {line}: a league can have at most {most} entrants. Change it to groups, which can take more.',
  openQuote: 'Line {line}: a quotation mark is opened and never closed.',
  severalLines: 'Line {line}: one cell has several lines. Give each name a line of its own.',
  garbled:
    'Line {line}: the letters of “{text}” were lost when the file was saved. Save it as “CSV UTF-8”, or paste the names.',
  tooLong: 'Line {line}: “{text}” is longer than the {most} characters that a name can have.',
  notAName: 'Line {line}: “{text}” is not a name.',
  noName: 'Line {line} has no name.',
  whichColumn:
    'Line {line}: more than one part of “{text}” could be the name. Put one name on each line, or add a first line that heads its column Name.',
  extraCells: 'Line {line} has more cells than the header. Put a name that has a comma in quotation marks.',
  unmarked:
    'Line {line}: “{text}” has no number or bullet, as the others do. Give it one if it is a name, or remove it.',
  titleOrName:
    'Line {line}: “{text}” could be a title or a name. Remove it if it is a title, or else add a line above it that says Name.',
  pairInSingles: 'Line {line} has a partner, but this competition is singles.',
  halfEntered:
    'Line {line}: “{text}” is already entered, but not in this pair. Remove that entry first, or add an initial if this is someone else.',
  tooManyPartners: 'Line {line} has more than two names, and a pair has two.',
} as const;

const faultText = messages('list', FAULTS);

export function fault<Key extends keyof typeof FAULTS>(key: Key, ...values: Arguments<(typeof FAULTS)[Key]>): Problem {
  return new Problem('invalid_list', (language) => faultText(language)(key, ...values));
}
