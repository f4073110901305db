/** Several pages as one ZIP, with an index that needs neither Stillpage nor a network. */
import type { Page } from '../model/library/library-page.ts';
import { hostOf, lastSavedAt, titleOf } from '../model/library/page-facts.ts';
import { type Preview, thumbnailAddress } from '../model/library/preview.ts';
import type { WrittenFile } from '../model/save.ts';
import { safeName } from './file-name.ts';
import { addressOfFile } from './local-links.ts';
import { type Markup, markup } from './markup.ts';
import { zipContainer, type ZipEntry } from './zip-container.ts';

export interface CollectedPage {
  page: Page;
  /** Without a file, the index links to the site. */
  written?: Pick<WrittenFile, 'file' | 'fileName'>;
  preview?: Preview;
  /** What it lacks. */
  remark?: string;
}

export function collectionZip(pages: AsyncIterable<CollectedPage> | CollectedPage[]): Promise<Blob> {
  async function* entries(): AsyncGenerator<ZipEntry> {
    const lines: Markup[] = [];
    for await (const collected of pages) {
      const { page, written } = collected;
      // The number keeps two pages with one title apart.
      const name = `${lines.length + 1} ${safeName(titleOf(page))}`.trim();
      const path = written && `pages/${name}.${written.fileName.split('.').at(-1)}`;
      lines.push(lineFor(collected, path));
      if (path) yield { path, body: written.file };
    }
    yield { path: 'index.html', body: indexOf(lines).source };
  }
  return zipContainer(entries());
}

function lineFor({ page, preview, remark }: CollectedPage, path: string | undefined): Markup {
  const picture = thumbnailAddress(preview);
  const title = path
    ? markup`<a href="${path.split('/').map(addressOfFile).join('/')}">${titleOf(page)}</a>`
    : titleOf(page);
  const source = /^https?:/.test(page.url) ? markup`<a href="${page.url}">${hostOf(page)}</a> · ` : undefined;
  return markup`<li>
${picture && markup`<img src="${picture}" alt="" loading="lazy">`}
<div>
<h2 dir="auto">${title}</h2>
<p dir="auto">${preview?.summary}</p>
<small>${source}${lastSavedAt(page).slice(0, 10)}${page.tags.map((tag) => markup` · <bdi>#${tag}</bdi>`)}</small>
${remark && markup`<p><strong>${remark}</strong></p>`}
</div>
</li>
`;
}

function indexOf(lines: Markup[]): Markup {
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="stillpage:index" content="">
<title>Saved pages</title>
<style>
:root { color-scheme: light dark }
body { max-width: 52em; margin: 3em auto; padding: 0 1em; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
ol { padding: 0 }
li { display: flex; align-items: start; gap: 1.25em; padding: 1.25em 0; border-top: 1px solid #8884 }
img { width: min(12em, 28vw); border: 1px solid #8884; border-radius: 6px }
h2, p { margin: 0 0 .25em }
h2 { font-size: 1.15em; line-height: 1.3 }
a { color: light-dark(#14625c, #6fd0c4); text-decoration: none }
a:hover { text-decoration: underline }
</style>
<main>
<h1>Saved pages</h1>
<ol>
${lines}</ol>
</main>
`;
}
