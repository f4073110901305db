import { shownTime } from '../../archive/provenance.ts';
import type { Anchored } from '../../marks/anchor.ts';
import type { Page } from '../../model/library/library-page.ts';
import { noteOf } from '../../model/marks/mark-edit.ts';
import { markdownOf } from '../markdown/markdown-of.ts';
import { linesOf, make } from './make.ts';
import type { MarkWords } from './mark-words.ts';

export interface MarkedPage {
  page: Pick<Page, 'url' | 'title' | 'notes'>;
  savedAt?: string;
  /** Whether there was a copy to look for the highlights in. */
  isSearched: boolean;
  anchored: Anchored[];
}

/** The highlights and notes of pages as one file, each page with its source and date. */
export function highlightsMarkdown(pages: MarkedPage[], words: MarkWords): Blob {
  const sections = pages.flatMap((page) => sectionOf(page, words));
  return new Blob([markdownOf(make('div', {}, ...sections), '')], { type: 'text/markdown' });
}

function sectionOf({ page, savedAt, isSearched, anchored }: MarkedPage, words: MarkWords): Element[] {
  const { url, title } = page;
  const facts = [make('li', {}, `${words.copySource} `, /^https?:/.test(url) ? make('a', { href: url }, url) : url)];
  if (savedAt) facts.push(make('li', {}, `${words.copySaved} ${shownTime(savedAt)}`));
  const entries = anchored.flatMap(({ highlight: { quote, note, added }, anchor }) => {
    const remarks = [`${words.copyHighlighted} ${added.slice(0, 10)}`];
    if (isSearched && (!anchor || anchor.isAltered)) remarks.push(anchor ? words.copyAltered : words.copyGone);
    const passages = quote.exact.split('\n').map((passage) => make('p', {}, passage));
    return [
      make('blockquote', {}, ...passages),
      ...paragraphsOf(note),
      make('p', {}, make('i', {}, remarks.join(' · '))),
    ];
  });
  return [make('h1', {}, title || url), make('ul', {}, ...facts), ...paragraphsOf(noteOf(page)), ...entries];
}

function paragraphsOf(note: string): Element[] {
  return note
    .split(/\n\s*\n/)
    .filter((text) => text.trim())
    .map((text) => make('p', {}, ...linesOf(text)));
}
