import { withoutTokens } from '../model/address/address-tokens.ts';
import type { ChapterLink, Work } from '../model/series/series.ts';
import { addressOfFile } from './local-links.ts';
import { type Markup, markup } from './markup.ts';
import { outline } from './outline.ts';

/** The pages that Stillpage itself writes for a series. */

export const INDEX_NAME = 'index.html';

export interface IndexEntry extends ChapterLink {
  /** The chapter's file. Without one, the index links to the site. */
  name?: string;
  failure?: string;
}

export function seriesIndex({ title, author, url }: Work, entries: IndexEntry[]): Blob {
  const line = (entry: IndexEntry): Markup =>
    entry.name === undefined
      ? markup`${linkTo(entry.url, entry.title)} <small>${notSaved(entry)}</small>`
      : linkToFile(entry.name, entry.title);
  const page = markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="stillpage:index" content="">
<title>${title}</title>
<style>
:root { color-scheme: light dark }
body { max-width: 40em; margin: 3em auto; padding: 0 1em; font: 18px/1.7 Georgia, serif; overflow-wrap: anywhere }
h1 { margin-bottom: 0; line-height: 1.2 }
ol { padding: 0; list-style: none }
ol ol { padding-inline-start: 1.5em }
a { text-decoration: none }
a:hover { text-decoration: underline }
</style>
<main>
<h1 dir="auto">${title}</h1>
${author && markup`<p dir="auto">${author}</p>`}
<nav dir="auto">${outline(entries.map((entry) => ({ ...entry, content: line(entry) })))}</nav>
<p><small>Saved from ${linkTo(url, withoutTokens(url))}</small></p>
</main>
`;
  return new Blob([page.source], { type: 'text/html' });
}

/** For the end of a reading copy, which has lost the site's own way to the next chapter. */
export function chapterNavigation(work: Work, previous: IndexEntry | undefined, next: IndexEntry | undefined): string {
  const link = (entry: IndexEntry | undefined, before: string, after: string): Markup =>
    markup`<span style="flex:1">${entry?.name && linkToFile(entry.name, before + entry.title + after)}</span>`;
  const links = [link(previous, '‹ ', ''), link({ ...work, name: INDEX_NAME }, '', ''), link(next, '', ' ›')];
  return markup`<nav style="display:flex;gap:1em;max-width:40em;margin:3em auto;text-align:center">${links}</nav>`
    .source;
}

/** Stands in a book for a chapter that has no copy, so that the gap is seen. */
export function missingChapter(entry: IndexEntry): string {
  return markup`<!doctype html><h1>${entry.title}</h1><p lang="en">${notSaved(entry)}</p>`.source;
}

const notSaved = ({ failure = '' }: IndexEntry): string => `Not saved. ${failure}`.trim();

const linkToFile = (name: string, text: string): Markup => markup`<a href="${addressOfFile(name)}">${text}</a>`;

function linkTo(url: string, text: string): Markup {
  return /^https?:/.test(url) ? markup`<a href="${withoutTokens(url)}">${text}</a>` : markup`${text}`;
}
