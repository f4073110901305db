import type { LibraryPage } from '../model/library-page.ts';
import { headingOf, loadTexts } from './pages.ts';
import { firstOffsetOf, highlight, type Highlighted, type Needle, parseQuery, snippet } from './query.ts';
import { indexReader, type IndexReader } from './word-index.ts';
import { fold } from './words.ts';

export interface Hit {
  page: LibraryPage;
  title: Highlighted;
  snippet: Highlighted;
}

export interface Found {
  hits: Hit[];
  total: number;
  /** False where `total` includes pages that have a phrase's words, but were not read to see if they have the phrase. */
  exact: boolean;
}

/** The best `limit` of these pages that hold every word of the query. Equally good ones keep their order. */
export async function search(
  query: string,
  pages: LibraryPage[],
  limit: number,
  { signal, reader = indexReader() }: { signal?: AbortSignal; reader?: IndexReader } = {},
): Promise<Found> {
  const needles = parseQuery(query);
  const candidates = await ranked(pages, needles, reader);
  const phrases = needles.filter(({ terms }) => terms.length > 1);
  const hits: Hit[] = [];
  let read = 0;
  while (hits.length < limit && read < candidates.length) {
    signal?.throwIfAborted();
    // Where few candidates hold the phrase, each round reads more of them.
    const batch = candidates.slice(read, read + Math.max(limit, read * 2));
    const texts = await loadTexts(batch.map(({ id }) => id));
    for (const [index, page] of batch.entries()) {
      const text = texts[index] ?? '';
      if (hits.length === limit) break;
      read++;
      const folded = needles.length > 0 ? fold(text) : '';
      const isHeld = (phrase: Needle): boolean =>
        (firstOffsetOf(phrase, folded) ?? firstOffsetOf(phrase, fold(headingOf(page)))) !== undefined;
      if (phrases.every(isHeld))
        hits.push({
          page,
          title: highlight(page.meta.title, needles),
          snippet: snippet(text, [...phrases, ...needles], folded),
        });
    }
  }
  const unread = candidates.length - read;
  return { hits, total: hits.length + unread, exact: phrases.length === 0 || unread === 0 };
}

/** The pages that have every term, by the sum of its weight there times its rarity. */
async function ranked(pages: LibraryPage[], needles: Needle[], reader: IndexReader): Promise<LibraryPage[]> {
  const lists = await Promise.all(
    needles.flatMap(({ terms, asPrefix }) => terms.map((term) => reader.lookUp(term, asPrefix))),
  );
  if (lists.length === 0) return pages;
  const rarities = lists.map(({ pageCount }) => Math.log(1 + pages.length / pageCount));
  const scoreOf = (id: number): number =>
    lists.reduce((sum, { weights }, index) => sum + (weights[id] ?? 0) * (rarities[index] ?? 0), 0);
  const having = pages.filter(({ id }) => lists.every(({ weights }) => weights[id]));
  // Scores are few and pages many, so the scores are sorted.
  return [...Map.groupBy(having, ({ id }) => scoreOf(id))]
    .sort(([one], [other]) => other - one)
    .flatMap(([, equallyGood]) => equallyGood);
}
