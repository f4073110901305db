import { withRenames } from '../../src/model/series/match-chapters.ts';
import type { Series } from '../../src/model/series/series.ts';
import { type Finding, MOST_LISTED_CHANGES } from '../../src/model/automatic/watch.ts';
import { findSeries } from '../series/find-series.ts';
import { startSeries } from '../series/start-series.ts';

/** Queues the chapters that the contents page has gained, as "Update" in the popup would. */
export async function lookAtSeries(series: Series): Promise<Finding> {
  const { url, kind, skipped = [] } = series;
  const { work, chapters: listed } = await findSeries({ url, kind });
  const known = new Map(withRenames(series.chapters, listed).map((chapter) => [chapter.url, chapter]));
  // A sign-in page or a parked domain has links too.
  if (!listed.some((chapter) => known.has(chapter.url))) return { failure: { code: 'chapters-gone' } };

  const wanted = listed.filter((chapter) => !skipped.includes(chapter.url));
  const fresh = wanted.filter((chapter) => !known.has(chapter.url));
  if (fresh.length === 0) return { title: series.title };
  const chapters = wanted.map((chapter) => ({ ...chapter, fetch: !known.get(chapter.url)?.written }));
  await startSeries({ work, kind, chapters, skipped }, 'watch');
  const titles = fresh.slice(0, MOST_LISTED_CHANGES).map(({ title }) => title);
  return { title: series.title, news: { kind: 'chapters', titles, count: fresh.length } };
}
