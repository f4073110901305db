import type { PageMeta } from '../../src/model/archive/archive.ts';
import { DOWNLOADS } from '../../src/model/destinations/destination.ts';
import type { FileMarks } from '../../src/model/marks/marks.ts';
import { marksOfPage } from '../marks/marks-of-save.ts';
import type { LoadedPage } from './load-page.ts';
import { type Route, takesCopy } from './routes.ts';

export type OwedFile = Route & { marks?: FileMarks };

export interface OwedFiles {
  files: OwedFile[];
  /** The one of them that the user is waiting for. */
  awaited?: OwedFile;
  /** What is downloaded at once if the copy is not stored. */
  ifUnstored: OwedFile[];
  /** Only read if some file is to carry them. */
  marks?: FileMarks;
}

export const isDownload = ({ destination }: Route): boolean => destination.id === DOWNLOADS.id;

/** Fills in an order's routes with what only the page can tell. Call it before keeping, which takes a page out of the bin. */
export async function filesOwed(page: LoadedPage, meta: PageMeta): Promise<OwedFiles> {
  const { request, isListed, lastResort } = page.order;
  // Keeping the copy reports a database that does not answer.
  const routes = (await page.order.routes.catch(() => lastResort)).filter(({ destination }) =>
    takesCopy(destination, meta),
  );
  const isWanted = request.withMarks || routes.some(({ withMarks }) => withMarks);
  const marks = isWanted ? await marksOfPage(page, isListed) : undefined;
  const filled = (route: Route): OwedFile => ({ ...route, marks: route.withMarks ? marks : undefined });
  const files = (routes.length > 0 || isListed ? routes : lastResort).map(filled);
  const downloads = files.filter(isDownload);
  const awaited = request.purpose === 'button' ? downloads[0] : undefined;
  return { files, awaited, marks, ifUnstored: downloads.length > 0 ? downloads : lastResort.map(filled) };
}
