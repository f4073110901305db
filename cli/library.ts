import fs from 'node:fs';
import path from 'node:path';
import { failureText } from '../src/archive/problem-text.ts';
import type { Page, Version } from '../src/model/library/library-page.ts';
import { redirectOf } from '../src/model/library/page-facts.ts';
import { listedVersions, repeatsOf } from '../src/model/library/versions.ts';
import { withExtension } from './browser.ts';
import type { Call } from './call.ts';
import { parseOptions } from './options.ts';
import { printJson, printRemark, printRow } from './print.ts';
import { UsageError } from './usage-error.ts';

export const LIBRARY_OPTIONS = { profile: { type: 'string' }, json: { type: 'boolean' } } as const;

export async function library(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, LIBRARY_OPTIONS);
  const pages = await withExtension({ profile: existingProfile(values.profile) }, (call) =>
    findPages(call, positionals),
  );
  if (values.json) printJson(pages.map(described));
  else for (const page of pages) printRow(...rowOf(page));
  return 0;
}

/** A mistyped folder would otherwise become a new profile, and look like an empty library. */
export function existingProfile(folder: string | undefined): string {
  if (folder === undefined) throw new UsageError('Give --profile DIR: the library is kept in a profile.');
  if (!fs.existsSync(path.join(folder, 'Default')))
    throw new UsageError(`There is no profile in ${folder}. "stillpage save --profile" and "open --profile" make one.`);
  return folder;
}

export async function findPages(call: Call, words: string[]): Promise<Page[]> {
  const found = await call('find', words.join(' '));
  if ('code' in found) throw new Error(failureText(found));
  const pages = JSON.parse(found.pages) as Page[];
  if (found.damaged > 0) printRemark(`Records that cannot be read: ${found.damaged}. A backup holds them as they are.`);
  if (pages.length === 0) printRemark(words.length > 0 ? 'No page matches.' : 'The library is empty.');
  return pages;
}

/** Each field is listed by hand, so that the JSON that programs read never changes by accident. */
function described(page: Page): object {
  const { id, url, title, tags, added, notes, versions, bookmarks = [] } = page;
  const about = (version: Version): object => ({
    id: version.id,
    savedAt: version.meta.savedAt,
    mode: version.mode,
    status: version.status,
    standIn: version.standIn,
    title: version.meta.title,
    savedAgain: repeatsOf(version, page).map(({ meta }) => meta.savedAt),
  });
  return {
    id,
    url,
    leadsTo: redirectOf(page),
    title,
    tags,
    added,
    bookmarks: bookmarks.map((entry) => ({ url: entry.url, title: entry.title, added: entry.added })),
    notes: notes.map(({ text }) => text),
    saved: versions.length > 0,
    versions: listedVersions(page).map(about),
  };
}

function rowOf({ id, added, title, url, tags, versions }: Page): string[] {
  return [String(id), added.slice(0, 10), title, url, tags.join(', '), ...(versions.length > 0 ? [] : ['not saved'])];
}
