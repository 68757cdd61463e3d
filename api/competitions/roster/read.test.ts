import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { LANGUAGES } from '../../core/text/languages.ts';
import { csvOf, linkHeadings } from '../csv.ts';
import { readList } from './read.ts';
import { decodeList } from './rows.ts';

const namesIn = (list, inPairs = false) =>
  readList(decodeList(Buffer.from(list)), { name: 'Board Kings', inPairs }).listed.map(({ names }) =>
    names.join(' + '),
  );

const THREE = ['Asha Rao', 'Ben', 'Chitra Devi'];

test.for(LANGUAGES)('a file of links that was exported in %s is read as a list', (language) => {
  const url = 'https://carrom.example/join/abc#key';
  expect(namesIn(csvOf([linkHeadings(language, false), ...THREE.map((name) => [name, url])]))).toEqual(THREE);
  const paired = THREE.map((name) => [name, `${name} & Dev`, url]);
  expect(namesIn(csvOf([linkHeadings(language, true), ...paired]))).toEqual(THREE);
});

test.for(
  Object.entries({
    'one a line': 'Asha Rao\nBen\nChitra Devi',
    'with empty rows and spaces': '\r\n  Asha\u00a0 Rao \r\n\r\n,,\r\nBen\t\r\nChitra Devi\r\n\r\n',
    'from an old Mac': 'Asha Rao\rBen\rChitra Devi\r',
    'on one line': 'Asha Rao, Ben, Chitra Devi',
    'numbered in a chat':
      '*Sunday, 4 pm* 🎯\nAdd your name:\n1. \u2060Asha Rao ✅\n2) *Ben*\n3.Chitra Devi\n4.\n5.\nSee you all!',
    'numbered with no stop': '1 Asha Rao\n2 Ben\n3 Chitra Devi',
    'numbered in other digits': '१. Asha Rao\n٢- Ben\n3️⃣ Chitra Devi',
    bulleted: '• Asha Rao\n- Ben\n* Chitra Devi',
    'with phones and addresses after': 'Asha Rao - +91 98765 43210\nBen <ben@example.com>\nChitra Devi (9876543210)',
    'under a title': 'Riverside Carrom Club\n\nAsha Rao\nBen\nChitra Devi\nTotal: 3',
    'in a code fence, under a time': '```csv\nSunday 4 pm\n**Asha Rao**\nBen\nChitra Devi\n```',
    'under the name of its competition': 'BOARD KINGS\nAsha Rao\nBen\nChitra Devi',
    'under a long line that is set apart': 'The Red Queens\n\nAsha Rao\nBen\nChitra Devi',
    'under capitals and a rule': 'RIVERSIDE\n-----\nAsha Rao\nBen\nChitra Devi',
    'under a day that is set apart': 'Friday Strikers\n\nAsha Rao\nBen\nChitra Devi',
    'under a line with fewer cells': 'Riverside\nAsha Rao,yes\nBen,no\nChitra Devi,yes',
    'under a line in the column of numbers': 'Riverside,\n1,Asha Rao\n2,Ben\n3,Chitra Devi',
    'in sections': 'Seniors:\nAsha Rao\nBen\n\n*Group B*\nChitra Devi',
    'numbered in sections': 'Group A\n1. Asha Rao\n2. Ben\nGroup B\n1. Chitra Devi',
    'with an empty row after each': 'Asha Rao\n\nBen\n\nChitra Devi',
    'with an empty row after the first': 'Asha Rao\n\nBen\nChitra Devi',
    'with a first row that has nothing else': 'Asha Rao\nBen,yes\nChitra Devi,no',
    'under a header': 'NAME\nAsha Rao\nBen\nChitra Devi',
    'under a title that could be a header': 'Members,\n,\nPhone,Name\n1,Asha Rao\n2,Ben\n3,Chitra Devi',
    'with a header on each page': 'Name,Paid\nAsha Rao,yes\nName,Paid\nBen,\nChitra Devi,no',
    'with semicolons and decimal commas':
      'Riverside;;\nNo.;Player name;Fee\n1;Asha Rao;1,50\n2;Ben;2,50\n3;Chitra Devi;0,00',
    'with a sep line': 'sep=|\nTown|Name\nPune, MH|Asha Rao\nLeeds|Ben\nGoa|Chitra Devi',
    'as cells with no header': '1\tAsha Rao\tasha@example.com\tyes\n2\tBen\t\tno\n3\tChitra Devi\tc@example.com\tyes',
    'as cells beside their towns': 'Riverside\n\nAsha Rao\tPune\nBen\tLeeds\nChitra Devi\tGoa',
    'in two columns': 'Surname,First name,Notes\nRao,Asha,"pays\nlate"\n,Ben,\nDevi,Chitra,',
    'beside a membership number': 'Member,Name,Father’s name\nM-1,Asha Rao,Ram\nM-2,Ben,Tom\nM-3,Chitra Devi,Hari',
    'under a header in Hindi': 'क्रम,नाम\n1,Asha Rao\n2,Ben\n3,Chitra Devi',
    'under a header that is not known': 'Jugador,Email\nAsha Rao,a@example.com\nBen,b@example.com\nChitra Devi,',
    'as a Markdown table': '| Name | Paid |\n|---|---|\n| Asha Rao | y |\n| Ben | n |\n| Chitra Devi | y |',
  }),
)('a list %s gives the same names', ([, list]) => {
  expect(namesIn(list)).toEqual(THREE);
});

test('the ways that Excel saves give the same names', () => {
  const text = 'Name\tFee\r\nJosé O’Neil\t€5\r\nZoë\t€5\r\n';
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
  const western = Buffer.from(text.replace('’', '\x92').replaceAll('€', '\x80'), 'latin1');
  for (const bytes of [text, `\ufeff${text}`, text.normalize('NFD'), utf16, Buffer.from(utf16).swap16(), western]) {
    expect(namesIn(bytes)).toEqual(['José O’Neil', 'Zoë']);
  }
});

test.for([
  ['"Rao, Asha"\n"Smith, Ben"', ['Rao, Asha', 'Smith, Ben']],
  ['Name\nRao, Asha\nBen', ['Rao, Asha', 'Ben']],
  ['Rao, Asha;1\nSmith, Ben;2', ['Rao, Asha', 'Smith, Ben']],
  [
    'Asha\nAsha\n\n50 Cent\nA. R. Rahman\nRaj "Bunty" Singh',
    ['Asha', 'Asha', '50 Cent', 'A. R. Rahman', 'Raj "Bunty" Singh'],
  ],
  [
    'श्रीकृष्ण त्रिपाठी\nமீனாட்சி\nসৌরভ\n\u200fعبد الله\nعلی\u200cرضا',
    ['श्रीकृष्ण त्रिपाठी', 'மீனாட்சி', 'সৌরভ', 'عبد الله', 'علی\u200cرضا'],
  ],
  ['Name\nSunday Obi\n\nBen\nDev\nEsha', ['Sunday Obi', 'Ben', 'Dev', 'Esha']],
  ['Syed Abdul Rahman\n\nBen\n\nDev\nEsha', ['Syed Abdul Rahman', 'Ben', 'Dev', 'Esha']],
  ['Asha\ndev99\nraj2k', ['Asha', 'dev99', 'raj2k']],
  ['Riverside\n\nAsha\tyes\nBen\tno', ['Asha', 'Ben']],
  ['Player 1\nPlayer 2\nFirst\nTel', ['Player 1', 'Player 2', 'First', 'Tel']],
  ['Asha Rao,Member\nBen Smith,Captain\nDev,Member', ['Asha Rao', 'Ben Smith', 'Dev']],
  ['Name\n=SUM(A1)\n"\'@home"\nNan\nNull', ['=SUM(A1)', '@home', 'Nan', 'Null']],
])('%j keeps its names as they are', ([list, names]) => {
  expect(namesIn(list)).toEqual(names);
});

test.for([
  'Name,Partner\nAsha,Ben\nChitra,Dev\nEsha,',
  'Partner;Phone;Name\nBen;1;Asha\nAsha;2;Ben\nDev;3;Chitra\nTBD;4;Esha',
  'Player 1\tPlayer 2\nAsha\tBen\nChitra\tDev\nEsha',
  'Asha,Ben\nChitra,Dev\nEsha',
  '1. Asha & Ben\n2. Chitra and Dev\n3. Esha',
])('%j gives pairs in doubles', (list) => {
  expect(namesIn(list, true)).toEqual(['Asha + Ben', 'Chitra + Dev', 'Esha']);
});

test('pairs who are called Player 1 and Player 2 are no header', () => {
  expect(namesIn('Player 1,Player 2\nPlayer 3,Player 4', true)).toEqual(['Player 1 + Player 2', 'Player 3 + Player 4']);
});

describe('a refusal names the line and the cause', () => {
  test.for([
    ['', 'no names'],
    ['Name,Phone\n\n', 'no names'],
    ['PK\x03\x04\x14\0\0', 'not plain text'],
    ['Asha\n'.repeat(limit.listLines + 1), 'more than 2000 lines'],
    ['Name,Notes\nAsha,"a\nb"\n\nVenkatanarasimha Rajuvaripeta,', /^Line 5: “Venkata.*24 characters/],
    ['Asha\n"Ben\nChitra', /^Line 2: a quotation mark/],
    ['Asha\n"Ben\nChitra"', /^Line 2: one cell has several lines/],
    ['Rao, Asha\nSmith, Ben', /^Line 1: more than one part of “Rao, Asha”/],
    ['Asha Rao, Ben', /^Line 1: more than one part/],
    ['Partner\nBen', /^Line 2 has no name/],
    ['Asha\nBen, Chitra\nDev', /^Line 2: more than one part/],
    ['Asha Rao\nBen Smith, Chitra\nDev Patel', /^Line 2: more than one part/],
    ['Name,Phone\nRao, Asha,123', /^Line 2 has more cells/],
    ['Name,Phone\nAsha,1\n,9876543210', /^Line 3 has no name/],
    ['Asha\n9876543210\nBen', /^Line 2: “9876543210” is not a name/],
    ['1. Asha\n2. Ben\nChitra\n3. Dev', /^Line 3: “Chitra” has no number/],
    ['Asha\n2. Ben\n3. Chitra', /^Line 1: “Asha” has no number/],
    ['[10:15] Ravi Kumar: 1. Asha\n2. Ben\n3. Chitra', /^Line 1: .* has no number/],
    ['Riverside\n\nAsha\nBen\nChitra', /^Line 1: “Riverside” could be a title or a name/],
    ['Riverside\nMembers 2027\nAsha\nBen', /^Line 1: “Riverside” could be a title/],
    ['Friday Strikers\nAsha Rao\nBen', /^Line 1: .* could be a title/],
    ['Asha,\nBen,yes\nChitra,no\nDev,yes', /^Line 1: “Asha” could be a title/],
    ['Name,Partner\nAsha,Ben', /^Line 2 has a partner/],
    ['Name\nAsha\n???? ???', /^Line 3: the letters .* were lost/],
    [Buffer.from([0xc3, 0xcd, 0xe3, 0xcf]), /^Line 1: the letters .* were lost/],
  ])('%#', ([list, cause]) => {
    expect(() => namesIn(list)).toThrow(cause);
  });
});

test('any text gives valid names or a refusal, and nothing else', () => {
  const bits = [
    'Name',
    'Partner',
    'Asha',
    'Rao',
    ',',
    ';',
    '\t',
    '\n',
    '\n',
    '"',
    '1.',
    '- ',
    '&',
    ' ',
    'Total',
    'Email',
    '9876543210',
    '\x07',
  ];
  const lists = fc.array(fc.constantFrom(...bits), { maxLength: 14, size: 'max' }).map((parts) => parts.join(''));
  const property = fc.property(lists, fc.boolean(), (list, inPairs) => {
    let listed = [];
    try {
      ({ listed } = readList(list, { name: 'Board Kings', inPairs }));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
    for (const { names } of listed) expect(names.join('\n')).toMatch(inPairs ? /^.{1,24}(\n.{1,24})?$/ : /^.{1,24}$/);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
