import * as v from 'valibot';
import { withoutAnchor } from '../../model/address/fragment.ts';
import { isSameWork, withRenames } from '../../model/series/match-chapters.ts';
import { type ChapterLink, type Series, SERIES_VERSION, SeriesSchema, type Work } from '../../model/series/series.ts';
import { announce } from '../changes.ts';
import { database, intact, write } from '../database.ts';

const NewerSchema = v.object({ version: v.pipe(v.number(), v.gtValue(SERIES_VERSION)) });

export async function loadAllSeries(): Promise<Series[]> {
  return intact(SeriesSchema, await (await database()).getAll('series'));
}

export async function loadSeries(id: string): Promise<Series | undefined> {
  return intact(SeriesSchema, [await (await database()).get('series', id)])[0];
}

/**
 * The series made from a contents page, one of each kind at most, the one that was last asked for first. With what the
 * page now lists, they are found even after the site has renamed its addresses, and are given under the new ones.
 */
export async function seriesOf(work: Work, listed: readonly ChapterLink[] = [], output?: string): Promise<Series[]> {
  const isOwn = (series: Series): boolean => withoutAnchor(series.url) === withoutAnchor(work.url);
  const all = (await loadAllSeries()).filter((series) => series.output === output);
  const own = all.filter(isOwn);
  const moved = all.filter(
    (series) => !own.some(({ kind }) => kind === series.kind) && isSameWork(series, work, listed),
  );
  return [...own, ...moved]
    .map((series) => ({ ...series, chapters: withRenames(series.chapters, listed) }))
    .sort((one, other) => other.askedAt - one.askedAt);
}

/** Deletes the record alone: the files and the library's copies stay. */
export function forgetSeries(id: string): Promise<void> {
  return write(['series'], (stores) => stores.series.delete(id));
}

/** Rejects, and changes nothing, where a later release has stored this series. */
export async function storeSeries(series: Series): Promise<void> {
  await write(['series'], async (stores) => {
    if (v.is(NewerSchema, await stores.series.get(series.id))) throw new Error('A newer Stillpage saved this series');
    await stores.series.put(series);
  });
  announce('series', []);
}
