/** What the user changes of pages: their titles, tags and notes. */
import { type Page, PageSchema } from '../../model/library/library-page.ts';
import { tagName } from '../../model/library/tags.ts';
import { announce } from '../changes.ts';
import { intact, write } from '../database.ts';
import { putPage } from './pages.ts';

/** Changes each of these pages, all or none. */
export async function editPages(ids: number[], edit: (page: Page) => Partial<Page>): Promise<void> {
  await write(['pages'], async (stores) => {
    const pages = intact(PageSchema, await Promise.all(ids.map((id) => stores.pages.get(id))));
    await Promise.all(pages.map((page) => putPage(stores, { ...page, ...edit(page) })));
  });
  announce('pages', ids);
}

/** An empty title gives the page that of its newest version again. */
export function setTitle(id: number, typed: string): Promise<void> {
  const title = typed.trim();
  return editPages([id], (page) => {
    const saved = page.versions.at(-1)?.meta.title;
    if (title && title !== saved) return { title, hasOwnTitle: true };
    return { title: saved ?? '', hasOwnTitle: undefined };
  });
}

/** Renaming a tag is removing one and adding another; where a page has both, they merge. */
export function retag(ids: number[], { add = [], remove = [] }: { add?: string[]; remove?: string[] }): Promise<void> {
  return editPages(ids, ({ tags }) => {
    const kept = tags.filter((tag) => !remove.includes(tagName(tag)));
    return { tags: [...kept, ...add.filter((tag) => !kept.map(tagName).includes(tag))] };
  });
}
