// The words by which a header, a title or a total is known.

/** For each kind of column, its headings in lower case with only their letters and digits. The surer come first. */
const HEADINGS = {
  name: /^((full|players?|members?|entrants?|participants?|students?|employees?|your)?names?|nameof(the)?(player|member)s?|नाम|पूरानाम|பெயர்|নাম|الاسم|اسم|الأسماء|الاسمالكامل|اسماللاعب|nom|nombre|nome|naam)$/,
  person: /^(players?|members?|entrants?|participants?|pairs?|who|खिलाड़ी|सदस्य|வீரர்|உறுப்பினர்|খেলোয়াড়|সদস্য|اللاعب|العضو)$/,
  first: /^(first(name)?|givennames?|forenames?|vorname|prénom|पहलानाम|الاسمالأول)$/,
  last: /^(last(name)?|surname|familyname|nachname|उपनाम|পদবি|اسمالعائلة|اللقب)$/,
  partner: /^((doubles)?partners?(name)?|साथी|जोड़ीदार|கூட்டாளி|সঙ্গী|الشريك|شريك)$/,
  one: /^(name|player|member)(1|a)(name)?$/,
  two: /^(name|player|member)(2|b)(name)?$/,
  partnerFirst: /^partners?first(name)?$/,
  partnerLast: /^partners?(last(name)?|surname)$/,
  other:
    /^(e?mail(address|id)?|(phone|mobile|contact|tel|telephone|téléphone|telefon|whatsapp)(no|number)?|timestamp|s[lr]?no|id|notes?|seed|rank|team|club|town|city)$/,
};

export type Heading = keyof typeof HEADINGS;

const LONGEST_HEADING = 40;
const KINDS = Object.entries(HEADINGS).map(
  ([kind, words]) => [kind as Heading, new RegExp(words.source.normalize())] as const,
);

export function headingOf(cell: string): Heading | undefined {
  if (cell.length > LONGEST_HEADING) return undefined;
  const plain = cell.toLowerCase().replace(/\(.*\)|[^\p{L}\p{M}\p{N}]/gu, '');
  return KINDS.find(([, words]) => words.test(plain))?.[0];
}

const TITLE_WORDS =
  /\b(carrom|club|league|cup|tournament|championships?|season|knock-?out|singles|doubles|members(hip)?|players|entrants|entries|participants|names|trophy|society|association|competition|tourney|squad|line-?up|sign-?ups?|attendees|list|roster|register|report|export(ed)?|generated|sheet\d*|table \d|20\d\d)\b|कैरम|कॅरम|सदस्य|खिलाड़ी|संघ\s|உறுப்பினர்|வீரர்கள்|সদস্য|প্রতিযোগিতা|اللاعب|क्लब|सूची|प्रतियोगिता|கேரம்|பட்டியல்|போட்டி|ক্যারম|ক্লাব|তালিকা|كيرم|كاروم|قائمة|بطولة|أعضاء|(^|\s)نادي\s/i;

/** As "Seniors:" or "Group B", anywhere in a list. */
export const isSection = (text: string): boolean => /[:：][*_]*$|^[*_]*(group|pool|division) \w[*_]*$/i.test(text);

/** It is asked only of the lines at the top. */
export const hasTitleWord = (text: string): boolean =>
  /^#\D|\d[:/]\d|\d ?[ap]m\b/i.test(text) || isSection(text) || TITLE_WORDS.test(text);

/** People have these as names too. */
export const mayHaveTitleWord = (text: string): boolean =>
  /\b((mon|tues|wednes|thurs|fri|satur|sun)days?|spring|summer|autumn|winter|open|night|evening|weekend|office)\b/i.test(
    text,
  );

export const isTotal = (text: string): boolean =>
  /^((grand )?total|count|कुल|மொத்தம்|মোট|المجموع)( members| players)?[\s:=\p{N}]*$|^\p{N}+ (members|players|rows)$/iu.test(
    text,
  );
