/** Arabic and Hebrew join the article, and words such as "and", "in" and "that", to the front of a word. */

/** Every run of at most one particle from each group, in their order. */
function runsOf(...groups: string[][]): string[] {
  const extend = (runs: string[], group: string[]): string[] =>
    runs.flatMap((run) => [run, ...group.map((particle) => run + particle)]);
  return groups.reduce(extend, ['']).filter(Boolean);
}

const ARABIC_ARTICLES = ['ال', 'بال', 'كال', 'لل'].flatMap((article) => [article, `و${article}`, `ف${article}`]);
const HEBREW_ARTICLE = 'ה';
const PARTICLES = new Set([
  ...ARABIC_ARTICLES,
  ...runsOf(['و', 'ف'], ['ب', 'ك', 'ل', 'س']),
  ...runsOf(['ו'], ['ש', 'כש', 'מש', 'לכש'], [HEBREW_ARTICLE, 'ב', 'כ', 'ל', 'מ', 'מה']),
]);
/** "The" and "and". Before two letters, another particle is more likely the first letter of a word of three. */
const BEFORE_TWO_LETTERS = new Set([...ARABIC_ARTICLES, 'و', HEBREW_ARTICLE, 'ו', 'וה']);
const LONGEST_RUN = Math.max(...Array.from(PARTICLES, ({ length }) => length));

export const takesParticles = (word: string): boolean => /^[\u05d0-\u05ea\u0621-\u06d3]/.test(word);

/** What may be left of a folded word without its particles. Only a dictionary could tell which is right. */
export function stemsOf(word: string): string[] {
  const stems: string[] = [];
  if (!takesParticles(word)) return stems;
  for (let cut = 1; cut <= Math.min(LONGEST_RUN, word.length - 2); cut++) {
    const allowed = word.length - cut === 2 ? BEFORE_TWO_LETTERS : PARTICLES;
    if (allowed.has(word.slice(0, cut))) stems.push(word.slice(cut));
  }
  return stems;
}

/** A word that is searched for, without its article. Of a short word, what looks like one is more likely its start. */
export function withoutArticle(word: string): string {
  if (word.startsWith(HEBREW_ARTICLE)) return word.length > 4 ? word.slice(1) : word;
  return word.slice(ARABIC_ARTICLES.find((start) => word.startsWith(start) && word.length - start.length > 2)?.length);
}
