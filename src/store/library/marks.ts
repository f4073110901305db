/** The highlights and notes of the page at an address, which may have no version yet. */
import { isInLibrary, type Page } from '../../model/library/library-page.ts';
import { type MarkEdit, withEdits } from '../../model/marks/mark-edit.ts';
import { type FileMarks, hasMarks, type Marks } from '../../model/marks/marks.ts';
import { announce } from '../changes.ts';
import { read, write } from '../database.ts';
import { headAt, loadPageAt, loadPages, newPage, pageAt, pageBy, putPage } from './pages.ts';

export async function fileMarksAt(url: string): Promise<FileMarks | undefined> {
  return fileMarksOf(await loadPageAt(url));
}

export async function fileMarksOfVersion(id: number): Promise<FileMarks | undefined> {
  return fileMarksOf(await read(['pages'], (stores) => pageBy(stores, 'version', id)));
}

/** A page in the bin gives none. */
function fileMarksOf(page: Page | undefined): FileMarks | undefined {
  if (!page || !isInLibrary(page) || !hasMarks(page)) return undefined;
  return { notes: page.notes, highlights: page.highlights, pageId: page.id };
}

/** The marks of a file that has had to wait, unless their page has been deleted since. */
export async function unlessDeleted(marks: FileMarks | undefined): Promise<FileMarks | undefined> {
  if (marks?.pageId === undefined) return marks;
  return (await loadPages([marks.pageId])).intact.some(isInLibrary) ? marks : undefined;
}

/** For the highlighter. A page in the bin counts too, because an edit brings it back with its marks. */
export async function marksAt(url: string): Promise<Marks> {
  return withEdits((await loadPageAt(url)) ?? { notes: [] }, []);
}

/** A page that the library lacks is listed as not saved, so that its marks outlive the tab. */
export async function editMarksAt(
  { url, title }: Pick<Page, 'url' | 'title'>,
  ...edits: MarkEdit[]
): Promise<{ marks: Marks; addresses: string[] }> {
  return write(['pages'], async (stores) => {
    const page = (await pageAt(stores, url)) ?? newPage(headAt(url, { title, added: new Date().toISOString() }));
    const marks = withEdits(page, edits);
    announce('pages', [await putPage(stores, { ...page, ...marks, deletedAt: undefined })]);
    return { marks, addresses: page.addresses };
  });
}

/** For the reader: the marks of the page that has this version, after these edits, if there are any. */
export async function exchangeMarks(versionId: number, edits: MarkEdit[]): Promise<Marks> {
  const marksOf = (page: Page | undefined): Marks => withEdits(page ?? { notes: [] }, edits);
  if (edits.length === 0) return marksOf(await read(['pages'], (stores) => pageBy(stores, 'version', versionId)));
  return write(['pages'], async (stores) => {
    const page = await pageBy(stores, 'version', versionId);
    const marks = marksOf(page);
    if (page) announce('pages', [await putPage(stores, { ...page, ...marks })]);
    return marks;
  });
}
