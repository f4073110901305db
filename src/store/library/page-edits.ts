/** What the user changes of pages. */
import type { Page } from '../../model/library/library-page.ts';
import { tagName } from '../../model/library/tags.ts';
import { savedTitle } from '../../model/library/versions.ts';
import { announce } from '../changes.ts';
import { write } from '../database.ts';
import type { Writable } from '../schema.ts';
import { pagesWithIds, putPage } from './pages.ts';

/** The pages that an edit touched. One that it made is only in `after`, and one that it ended only in `before`. */
export interface Edit {
  before: Page[];
  after: Page[];
}

/** Changes each of these pages, all or none. */
export function editPages(ids: number[], edit: (page: Page) => Partial<Page>): Promise<Edit> {
  return write(['pages'], async (stores) => {
    const before = await pagesWithIds(stores, ids);
    return writeEdit(stores, { before, after: before.map((page) => ({ ...page, ...edit(page) })) });
  });
}

export async function writeEdit(stores: Writable<'pages'>, edit: Edit): Promise<Edit> {
  const [before, after] = [idsOf(edit.before), idsOf(edit.after)];
  await Promise.all([
    ...Array.from(before.difference(after), (id) => stores.pages.delete(id)),
    ...edit.after.map((page) => putPage(stores, page)),
  ]);
  announce('pages', [...before.union(after)]);
  return edit;
}

/** An empty title gives the page that of its shown version again. */
export function setTitle(id: number, typed: string): Promise<Edit> {
  const title = typed.trim();
  return editPages([id], (page) => {
    const saved = savedTitle(page);
    if (title && title !== saved) return { title, hasOwnTitle: true };
    return { title: saved ?? '', hasOwnTitle: undefined };
  });
}

/** Renaming a tag is removing one and adding another; where a page has both, they merge. */
export function retag(ids: number[], { add = [], remove = [] }: { add?: string[]; remove?: string[] }): Promise<Edit> {
  return editPages(ids, ({ tags }) => {
    const kept = tags.filter((tag) => !remove.includes(tagName(tag)));
    return { tags: [...kept, ...add.filter((tag) => !kept.map(tagName).includes(tag))] };
  });
}

const idsOf = (pages: Page[]): Set<number> => new Set(pages.map(({ id }) => id));
