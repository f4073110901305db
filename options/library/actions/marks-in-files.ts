import type { Format } from '../../../src/model/archive/archive.ts';
import type { Page, Version } from '../../../src/model/library/library-page.ts';
import { countMarks, holdsMarks } from '../../../src/model/marks/marks.ts';
import { shownVersion } from '../../../src/model/library/versions.ts';
import type { ActionContext } from '../screen.ts';

/** How many highlights and notes the files of these pages can carry. A PDF stays as it is, and a bookmark has no file. */
export function marksInFiles({ pages, version }: ActionContext, format: Format = 'html'): number {
  const isWritten = (shown: Version | undefined): boolean => shown !== undefined && !shown.meta.type;
  const marksOf = (page: Page): number => (isWritten(version ?? shownVersion(page)) ? countMarks(page) : 0);
  return holdsMarks(format) ? pages.reduce((sum, page) => sum + marksOf(page), 0) : 0;
}
