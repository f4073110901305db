import { failureText } from '../../src/archive/problem-text.ts';
import { safeName } from '../../src/export/file-name.ts';
import { padded } from '../../src/export/numbering.ts';
import { isOpen, type Task } from '../../src/model/tasks/task.ts';
import type { Series, SeriesChapter } from '../../src/model/series/series.ts';
import { type ChapterCopy, chapterCopy, saveOf } from '../../src/store/series/series-copies.ts';

export interface GatheredChapter extends SeriesChapter {
  /** The title to show, and the numbered name of its file without an extension. */
  heading: string;
  stem: string;
  copy?: ChapterCopy;
  /** Why its latest fetch failed. */
  failure?: string;
}

/** The chapters of a series with all that is stored for them. Those that were cancelled are left out. */
export async function gatherChapters(
  { kind, chapters, titledByPage }: Series,
  saves: Map<string, Task<'save'>>,
): Promise<GatheredChapter[]> {
  const byTitle = Map.groupBy(chapters, ({ title }) => title);
  const gathered = await Promise.all(
    chapters.map(async (chapter) => {
      const save = saveOf(chapter, saves);
      const copy = await chapterCopy(chapter, kind, save);
      const isLinkTitleUseful = /\p{L}/u.test(chapter.title) && byTitle.get(chapter.title)?.length === 1;
      const pageTitle = titledByPage || !isLinkTitleUseful ? copy?.meta.title : undefined;
      const heading = pageTitle || chapter.title;
      const failure = save?.status === 'failed' && save.failure ? failureText(save.failure) : undefined;
      const isCancelled = !copy && !failure && !chapter.written && !(save && isOpen(save));
      return isCancelled ? [] : [{ ...chapter, heading, copy, failure }];
    }),
  );
  return gathered.flat().map((chapter, index, { length }) => ({
    ...chapter,
    stem: safeName(`${padded(index, length)} ${chapter.heading}`),
  }));
}
