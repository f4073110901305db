import type { PageMeta } from '../model/archive.ts';
import type { Work } from '../model/series.ts';
import { addressOfFile } from './local-links.ts';
import { type Markup, markup } from './markup.ts';

/** The pages that Stillpage itself writes for a series. */

export const INDEX_NAME = 'index.html';

interface Entry {
  title: string;
  url: string;
  /** The chapter's file. Without one, the index links to the site. */
  name?: string;
  failure?: string;
}

export function seriesIndex({ title, author, url }: Work, entries: Entry[]): Blob {
  const item = (entry: Entry): Markup =>
    entry.name === undefined
      ? markup`<li>${linkTo(entry.url, entry.title)} <small>${notSaved(entry)}</small></li>\n`
      : markup`<li><a href="${addressOfFile(entry.name)}">${entry.title}</a></li>\n`;
  const page = markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>
:root { color-scheme: light dark }
body { max-width: 40em; margin: 3em auto; padding: 0 1em; font: 18px/1.7 Georgia, serif; overflow-wrap: anywhere }
h1 { margin-bottom: 0; line-height: 1.2 }
ol { padding-inline-start: 3em }
</style>
<main>
<h1 dir="auto">${title}</h1>
${author && markup`<p dir="auto">${author}</p>`}
<ol dir="auto">
${entries.map(item)}</ol>
<p><small>Saved from ${linkTo(url, url)}</small></p>
</main>
`;
  return new Blob([page.source], { type: 'text/html' });
}

/** Stands in a book for a chapter that has no copy, so that the gap is seen. */
export function missingChapter(entry: Entry): { html: Blob; meta: PageMeta } {
  const { title, url } = entry;
  return {
    html: new Blob([markup`<!doctype html><h1>${title}</h1><p lang="en">${notSaved(entry)}</p>`.source]),
    meta: { title, url, savedAt: new Date().toISOString(), encoding: 'UTF-8' },
  };
}

const notSaved = ({ failure = '' }: Entry): string => `Not saved. ${failure}`.trim();

function linkTo(url: string, text: string): Markup {
  return /^https?:/.test(url) ? markup`<a href="${url}">${text}</a>` : markup`${text}`;
}
