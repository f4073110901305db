/** A change to what `fold` gives makes the stored index wrong for the texts concerned: see `outdated-index.ts`. */

/** What people leave out when they type. */
const OPTIONAL_MARKS = [
  // Accents.
  String.raw`\u0300-\u036f`,
  // Hebrew's and Arabic's signs for vowels and recitation, and the stroke that stretches a word.
  String.raw`[\p{Mn}&&[\u0591-\u06ff\u08d3-\u08ff]]\u0640`,
  // The nukta of India's scripts, a dot for borrowed sounds.
  String.raw`\u093c\u09bc\u0a3c\u0abc\u0b3c\u0c3c\u0cbc`,
  String.raw`\p{Default_Ignorable_Code_Point}`,
].join('');
/** In Cyrillic a mark makes another letter, as in й, ї and ў. Unicode composes those, and no vowel with its stress. */
const MARKED_CYRILLIC = /[\u0400-\u04ff][\u0300-\u036f]+/g;
/** Letters for which writers also put the second. */
const PLAIN_LETTERS = new Map(
  [
    'ßss ıi øo łl đd æae œoe',
    'ςσ',
    'ёе ѐе ѝи',
    // Final forms, so that a word is the start of its plural.
    '\u05da\u05db \u05dd\u05de \u05df\u05e0 \u05e3\u05e4 \u05e5\u05e6',
    // Alef wasla, teh marbuta, alef maksura, and Persian's yeh and kaf.
    '\u0671\u0627 \u0629\u0647 \u0649\u064a \u06cc\u064a \u06a9\u0643',
    // Candrabindu and anusvara, which both make a vowel nasal.
    '\u0901\u0902',
  ]
    .flatMap((pairs) => pairs.split(' '))
    .map((pair) => [pair.charAt(0), pair.slice(1)]),
);
/** One class, since each further pass over a text slows a search for a phrase. */
const NOT_PLAIN = new RegExp(`[${OPTIONAL_MARKS}${[...PLAIN_LETTERS.keys()].join('')}[\\p{Nd}--[0-9]]]`, 'gv');

/** Text without the differences that a search ignores: case, accents, ligatures, width and the script of digits. */
export function fold(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(MARKED_CYRILLIC, (letter) => letter.normalize())
    .replace(NOT_PLAIN, (character) => PLAIN_LETTERS.get(character) ?? valueOfDigit(character) ?? '')
    .normalize();
}

/** Unicode keeps each set of digits in a row from 0 to 9, though one set may follow another. */
function valueOfDigit(character: string): string | undefined {
  const code = character.codePointAt(0) ?? 0;
  let count = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - count))) count++;
  return count > 0 ? String((count - 1) % 10) : undefined;
}
