import { markedText } from '../../model/marks/marks.ts';
import { titleOf } from '../../model/library/page-facts.ts';
import { highlight, type Highlighted, snippet } from './matches.ts';
import { needlesOf, type Query } from './query.ts';
import type { Match } from './search.ts';
import { loadTexts } from './texts.ts';

/** A match as a list shows it. */
export interface Hit extends Match {
  title: Highlighted;
  /** The words around the match, in a note or else in the text. Absent where neither has one. */
  snippet?: Highlighted;
}

export async function hitsOf(matches: Match[], query: Query): Promise<Hit[]> {
  const needles = needlesOf(query);
  const texts = await loadTexts(needles.length > 0 ? matches.flatMap(({ version }) => version?.id ?? []) : []);
  return matches.map(({ page, version }) => {
    const places = [markedText(page), texts.get(version?.id ?? 0) ?? ''];
    const snippets = places.filter(Boolean).map((text) => snippet(text, needles));
    return {
      page,
      version,
      title: highlight(titleOf(page), needles),
      snippet: snippets.find((pieces) => pieces.some(({ marked }) => marked)),
    };
  });
}
