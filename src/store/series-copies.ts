import type { PageMeta } from '../model/archive.ts';
import type { Job } from '../model/job.ts';
import type { LibraryPage } from '../model/library-page.ts';
import type { Problem } from '../model/problem.ts';
import { SERIES_KINDS, type SeriesKind } from '../model/series.ts';
import { copyOfJob, jobsOfSeries } from './jobs.ts';
import { loadEntry, versionsOf } from './pages.ts';

export interface ChapterCopy {
  html: Blob;
  checksum: string;
  meta: PageMeta;
  problems: Problem[];
}

/** The latest job for each address of a series. */
export async function latestJobs(seriesId: string): Promise<Map<string, Job>> {
  return new Map((await jobsOfSeries(seriesId)).map((job) => [job.url, job]));
}

/** The library's newest version of a page that can go into a series of this kind. */
export async function usableVersion(url: string, kind: SeriesKind): Promise<LibraryPage | undefined> {
  return (await versionsOf(url)).find(({ mode }) => mode === SERIES_KINDS[kind].mode);
}

/** A chapter's copy: from its job, which has one even when the library is off, or else from the library. */
export async function chapterCopy(url: string, kind: SeriesKind, job?: Job): Promise<ChapterCopy | undefined> {
  const html = job && (await copyOfJob(job));
  if (job?.copy && html)
    return { html, checksum: job.copy.checksum, meta: job.copy.meta, problems: job.problems ?? [] };
  const version = await usableVersion(url, kind);
  const entry = version && (await loadEntry(version.id));
  return entry && { html: entry.html, checksum: entry.page.checksum, meta: entry.page.meta, problems: entry.problems };
}
