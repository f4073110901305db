/** Arabic joins the article, and words such as "and" and "with", to the front of a word. */
const ARTICLES = ['ال', 'وال', 'بال', 'كال', 'فال', 'لل', 'ولل', 'وبال'];
const PARTICLES = ['و', 'ب', 'ل'];
/** A shorter rest is more likely a word that only starts like the article, or the start of many others. */
const SHORTEST_STEM = 3;
/** Letters that writers use for one another at the end of a word. */
const OTHER_ENDING: Record<string, string> = { ة: 'ه', ه: 'ة', ى: 'ي', ي: 'ى' };

/** The ways in which a folded word may stand in a text. Only Arabic has more than one. */
export function formsOfWord(word: string): string[] {
  if (!/^\p{sc=Arabic}+$/u.test(word) || word.length < SHORTEST_STEM) return [word];
  const article = ARTICLES.find((start) => word.startsWith(start) && word.length - start.length >= SHORTEST_STEM);
  const stem = word.slice(article?.length);
  const ending = OTHER_ENDING[stem.slice(-1)];
  const stems = ending ? [stem, stem.slice(0, -1) + ending] : [stem];
  const starts = ['', ...ARTICLES, ...(stem.length > SHORTEST_STEM ? PARTICLES : [])];
  return starts.flatMap((start) => stems.map((rest) => start + rest));
}
