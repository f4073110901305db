import { safeName } from '../export/file-name.ts';
import { zipContainer, type ZipEntry } from '../export/zip-container.ts';
import { type BackedUpPage, BACKUP_INDEX, BACKUP_RULES, BACKUP_VERSION } from '../model/backup.ts';
import type { LibraryPage } from '../model/library-page.ts';
import type { Rule } from '../model/rule.ts';
import { siteOf } from '../model/site.ts';
import { serialiseRules } from '../rules/rules-file.ts';
import { database } from './database.ts';
import { loadEntry, loadPages } from './pages.ts';

/** A ZIP holds 4 GB and 65,535 files, and a page takes up to three. */
const PART_LIMITS = { bytes: 3e9, pages: 20_000 };

export type OnProgress = (done: number, total: number) => void;

/** The library, its series and the rules as a ZIP. One too large for that comes as several, each a whole backup. */
export async function* backUp(rules: Rule[], onProgress?: OnProgress, limits = PART_LIMITS): AsyncGenerator<Blob> {
  const pages = await loadPages();
  const series = await (await database()).getAll('series');
  let done = 0;

  async function* entriesOf(part: LibraryPage[]): AsyncGenerator<ZipEntry> {
    const listed: BackedUpPage[] = [];
    const originals = new Set<string>();
    for (const { id } of part) {
      onProgress?.(++done, pages.length);
      const entry = await loadEntry(id);
      // It was deleted meanwhile.
      if (!entry) continue;
      const { page, html, text, problems, original } = entry;
      const name = `${safeName(siteOf(page.meta.url) ?? '') || 'other'}/${id} ${safeName(page.meta.title) || 'page'}`;
      const files = {
        html: `pages/${name}.html`,
        text: `text/${id}.txt`,
        original: original && `originals/${page.original?.checksum}.bin`,
      };
      yield { path: files.html, body: html };
      yield { path: files.text, body: text };
      if (original && files.original && !originals.has(files.original)) {
        originals.add(files.original);
        yield { path: files.original, body: original };
      }
      listed.push({ ...page, problems, files });
    }
    yield { path: 'index.html', body: contentsPage(listed) };
    yield { path: BACKUP_RULES, body: serialiseRules(rules) };
    yield { path: BACKUP_INDEX, body: JSON.stringify({ version: BACKUP_VERSION, pages: listed, series }, null, 1) };
  }

  for (const part of inParts(pages, limits)) yield zipContainer(entriesOf(part));
}

function inParts(pages: LibraryPage[], limits: typeof PART_LIMITS): LibraryPage[][] {
  let part: LibraryPage[] = [];
  const parts = [part];
  let bytes = 0;
  for (const page of pages) {
    const size = page.bytes + (page.original?.bytes ?? 0);
    if (part.length > 0 && (bytes + size > limits.bytes || part.length === limits.pages)) {
      parts.push((part = []));
      bytes = 0;
    }
    part.push(page);
    bytes += size;
  }
  return parts;
}

/** For reading a backup without Stillpage. Built as a document, so that titles stay text. */
function contentsPage(pages: BackedUpPage[]): string {
  const page = document.implementation.createHTMLDocument('Stillpage library');
  const list = page.body.appendChild(page.createElement('ol'));
  for (const { meta, files } of pages) {
    const link = page.createElement('a');
    link.href = files.html.split('/').map(encodeURIComponent).join('/');
    link.textContent = meta.title || meta.url;
    list.appendChild(page.createElement('li')).append(link, ` – ${meta.url} – ${meta.savedAt.slice(0, 10)}`);
  }
  page.head.insertAdjacentHTML('afterbegin', '<meta charset="utf-8">');
  return `<!doctype html>${page.documentElement.outerHTML}`;
}
