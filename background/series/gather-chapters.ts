import { failureText } from '../../src/archive/problem-text.ts';
import { safeName } from '../../src/export/file-name.ts';
import { padded } from '../../src/export/numbering.ts';
import { isOpen } from '../../src/model/job.ts';
import type { Series, SeriesChapter } from '../../src/model/series/series.ts';
import { type Attempt, attemptAt, type ChapterCopy, chapterCopy } from '../../src/store/series/series-copies.ts';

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
  attempts: Map<string, Attempt>,
): Promise<GatheredChapter[]> {
  const byTitle = Map.groupBy(chapters, ({ title }) => title);
  const gathered = await Promise.all(
    chapters.map(async (chapter) => {
      const attempt = attemptAt(chapter, attempts);
      const copy = await chapterCopy(chapter, kind, attempt);
      const isLinkTitleUseful = /\p{L}/u.test(chapter.title) && byTitle.get(chapter.title)?.length === 1;
      const pageTitle = titledByPage || !isLinkTitleUseful ? copy?.meta.title : undefined;
      const heading = pageTitle || chapter.title;
      const failure = attempt?.status === 'failed' && attempt.failure ? failureText(attempt.failure) : undefined;
      const isCancelled = !copy && !failure && !chapter.written && !(attempt && isOpen(attempt));
      return isCancelled ? [] : [{ ...chapter, heading, copy, failure }];
    }),
  );
  return gathered.flat().map((chapter, index, { length }) => ({
    ...chapter,
    stem: safeName(`${padded(index, length)} ${chapter.heading}`),
  }));
}
