import type { PageMeta } from '../../model/archive/archive.ts';
import type { Task } from '../../model/tasks/task.ts';
import type { Version } from '../../model/library/library-page.ts';
import type { Problem } from '../../model/archive/problem.ts';
import { shownVersion } from '../../model/library/versions.ts';
import { withoutAnchor } from '../../model/address/fragment.ts';
import { postNumberIn } from '../../model/address/post-address.ts';
import {
  type ChapterLink,
  type Series,
  type SeriesChapter,
  SERIES_KINDS,
  type SeriesKind,
} from '../../model/series/series.ts';
import { loadOutline } from '../library/archives.ts';
import { savesOf } from '../library/pages.ts';

export interface ChapterCopy {
  archiveId: number;
  /** Changes when the copy does. */
  checksum: string;
  meta: PageMeta;
  problems: Problem[];
}

/** The library's newest good version of a page that can go into a series of this kind. */
async function usableVersion(url: string, kind: SeriesKind): Promise<Version | undefined> {
  // The posts on one page of a thread are versions of that page.
  const isSamePost = (version: Version): boolean => postNumberIn(version.url) === postNumberIn(url);
  const saves = (await Promise.all(Array.from(new Set([withoutAnchor(url), url]), savesOf))).flat();
  const versions = saves.filter((save) => save.mode === SERIES_KINDS[kind].mode && !save.standIn && isSamePost(save));
  return shownVersion({ versions });
}

/** The addresses that need no fetch: they are whole in the series' files, or else in the library. */
export async function savedChapters(links: ChapterLink[], kind: SeriesKind, series?: Series): Promise<Set<string>> {
  const written = new Map(series?.chapters.map((chapter) => [chapter.url, chapter.written]));
  const isSaved = async (url: string): Promise<boolean> => {
    const file = written.get(url);
    return file ? !file.isIncomplete : (await usableVersion(url, kind))?.status === 'saved';
  };
  const verdicts = await Promise.all(links.map(({ url }) => isSaved(url)));
  return new Set(links.filter((_, index) => verdicts[index]).map(({ url }) => url));
}

/** A chapter's copy: from its latest fetch, which has one even when the library is off, or else from the library. */
export async function chapterCopy(
  { url, savedAs }: SeriesChapter,
  kind: SeriesKind,
  save?: Task<'save'>,
): Promise<ChapterCopy | undefined> {
  const stored = async (): Promise<Version | undefined> =>
    (await usableVersion(url, kind)) ?? (savedAs ? usableVersion(savedAs, kind) : undefined);
  const archiveId = save?.archiveId ?? (await stored())?.id;
  if (archiveId === undefined) return undefined;
  // A damaged one is fetched again.
  const kept = await loadOutline(archiveId).catch(() => undefined);
  return (
    kept && { archiveId, checksum: kept.record.signature, meta: kept.record.meta, problems: kept.details.problems }
  );
}

export function saveOf(
  { url, savedAs = url }: SeriesChapter,
  saves: Map<string, Task<'save'>>,
): Task<'save'> | undefined {
  return saves.get(url) ?? saves.get(savedAs);
}
