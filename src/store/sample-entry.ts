import type { LibraryEntry } from '../model/library-page.ts';
import { sha256 } from './blobs.ts';

interface Sample {
  url?: string;
  title?: string;
  savedAt?: string;
  tags?: string[];
  original?: string;
}

/** For tests: an entry whose content is made from its text. */
export async function sampleEntry(text: string, sample: Sample = {}): Promise<LibraryEntry> {
  const { title = 'Untitled', savedAt = '2026-03-01T10:00:00.000Z', tags = [] } = sample;
  const url = sample.url ?? `https://example.org/${crypto.randomUUID()}`;
  const html = new Blob([`<!doctype html><!-- ${savedAt} --><p>${text}`], { type: 'text/html' });
  const original = sample.original === undefined ? undefined : new Blob([sample.original], { type: 'text/html' });
  const page: LibraryEntry['page'] = {
    url,
    mode: 'page',
    meta: { url, title, savedAt, encoding: 'UTF-8' },
    lastSavedAt: savedAt,
    status: 'saved',
    fileName: `${title}.html`,
    bytes: html.size,
    tags,
    checksum: await sha256(html),
    fingerprint: await sha256(new Blob([text])),
    original: original && { checksum: await sha256(original), bytes: original.size, type: original.type },
  };
  return { page, text, problems: [], html, original };
}
