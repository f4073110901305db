const NUMBER = /\d+(?:\.\d+)?/;
const NAMED_NUMBER = new RegExp(
  `(?:\\b(?:chapter|chapitre|cap[ií]tulo|kapitel|episode|ch|ep)\\.?|[#第])\\s*(${NUMBER.source})`,
  'i',
);

/** The chapter's number in a text such as "Vol. 2 Chapter 12.5: The Gate". */
export function chapterNumberIn(text: string): string | undefined {
  const plain = text.normalize('NFKC');
  return (NAMED_NUMBER.exec(plain)?.[1] ?? NUMBER.exec(plain)?.[0])?.replace(/^0+(?=\d)/, '');
}

/** Whether the numbers in a list mostly fall, by its titles or else by its addresses. */
export function runsBackwards(hits: readonly { title: string; url: string }[]): boolean {
  const byTitle = trendOf(hits.map(({ title }) => chapterNumberIn(title)));
  const isClear = Math.abs(byTitle) * 2 >= hits.length - 1;
  const trend = isClear ? byTitle : trendOf(hits.map(({ url }) => url.match(/\d+/g)?.join(' ')));
  return trend < 0 && -trend * 2 >= hits.length - 1;
}

const byNumbers = new Intl.Collator('en', { numeric: true });

/** How many more steps rise than fall. */
function trendOf(values: (string | undefined)[]): number {
  const known = values.filter((value) => value !== undefined);
  return known.reduce((sum, value, index) => sum + Math.sign(byNumbers.compare(value, known[index - 1] ?? value)), 0);
}
