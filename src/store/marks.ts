/** The highlights and notes of the page at an address, which may have no version yet. */
import { publicAddress } from '../model/address-tokens.ts';
import { addressKey, type Page } from '../model/library-page.ts';
import { type MarkEdit, withEdit } from '../model/mark-edit.ts';
import type { Marks } from '../model/marks.ts';
import { announce } from './changes.ts';
import { read, write } from './database.ts';
import { ownPageAmong, pageFor, pagesAt, putPage } from './pages.ts';

/** A page in the bin counts too, because an edit or a save brings it back with its marks. */
export async function marksAt(url: string): Promise<Marks> {
  const pages = await read((transaction) => pagesAt(transaction, url));
  return marksOf(ownPageAmong(pages, url));
}

export async function marksOfVersion(id: number): Promise<Marks> {
  return marksOf(await read((transaction) => transaction.objectStore('pages').index('version').get(id)));
}

function marksOf(page: Marks | undefined): Marks {
  return { notes: page?.notes ?? [], highlights: page?.highlights };
}

/** A page that the library lacks is listed as not saved, so that its marks outlive the tab. */
export async function editMarksAt({ url, title }: Pick<Page, 'url' | 'title'>, edit: MarkEdit): Promise<void> {
  const id = await write(async (transaction) => {
    const address = ownPageAmong(await pagesAt(transaction, url), url)?.url ?? addressKey(publicAddress(url));
    const head = { url: address, addresses: [address], title, tags: [], notes: [], added: new Date().toISOString() };
    const page = await pageFor(transaction, head);
    return putPage(transaction, { ...page, ...withEdit(page, edit) });
  });
  announce('pages', [id]);
}
