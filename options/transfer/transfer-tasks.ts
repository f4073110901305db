import { bookmarksFile } from '../../src/export/bookmarks-file.ts';
import { fileName } from '../../src/export/file-name.ts';
import { type GivenFile, nameIn } from '../../src/import/folder.ts';
import { SaveError } from '../../src/model/failure.ts';
import { tallyOf } from '../../src/model/library/imported.ts';
import { isInLibrary } from '../../src/model/library/library-page.ts';
import { libraryChannel } from '../../src/platform/library-channel.ts';
import { loadRules } from '../../src/platform/stored-rules.ts';
import { backUp } from '../../src/store/backup/backup.ts';
import { loadPages } from '../../src/store/library/pages.ts';
import { downloadByLink } from '../download-by-link.ts';
import { importAndMergeRules } from './import-and-merge-rules.ts';
import type { Report, ShowProgress } from './transfer-state.ts';
import { count, t } from '../../src/platform/text.ts';

export async function importGiven(show: ShowProgress, files: GivenFile[], fetchesBookmarks: boolean): Promise<Report> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  const { items, queued, seriesAdded, rulesAdded, rulesToReview, badRules } = await importAndMergeRules(files, {
    fetchesBookmarks,
    signal: stopping.signal,
    onProgress: ({ file, done, total }) =>
      show({ text: t('transferImporting', nameIn(file), done + 1, total), share: done / total, stop }),
  });
  const { newPages, newSaves, putBack, changed, unchanged, refused } = tallyOf(items);
  const sentences = [
    newPages + newSaves + putBack + changed + seriesAdded + rulesAdded === 0 && t('transferNoneAdded'),
    newPages > 0 && count('transferAdded', newPages),
    newSaves > 0 && count('transferSaves', newSaves),
    putBack > 0 && count('transferPutBack', putBack),
    changed > 0 && count('transferChanged', changed),
    unchanged > 0 && count('transferKnown', unchanged),
    refused > 0 && count('transferRefused', refused),
    seriesAdded > 0 && count('transferSeries', seriesAdded),
    rulesAdded > 0 && count('transferRules', rulesAdded),
  ];
  const faults = badRules.map((file) => t('transferBadRules', file));
  if (stopping.signal.aborted) faults.push(t('transferStopped'));
  return { summary: sentences.filter(Boolean).join(' '), faults, items, queued, rulesToReview };
}

export async function backUpLibrary(show: ShowProgress): Promise<Report> {
  const onProgress = (done: number, total: number): void =>
    show({ text: t('transferBackingUp', done, total), share: done / total });
  let parts = 0;
  const faults: string[] = [];
  for await (const { zip, lost, unreadable } of backUp(await loadRules(), onProgress)) {
    parts++;
    await download(zip, parts === 1 ? 'Stillpage backup {date}' : `Stillpage backup {date} part ${parts}`, 'zip');
    faults.push(...lost.map((title) => t('transferNotBackedUp', title)));
    if (unreadable > 0) faults.push(count('transferUnreadable', unreadable));
  }
  return { summary: count('transferBackedUp', parts), faults };
}

export async function exportBookmarks(withNotes: boolean): Promise<Report> {
  const pages = (await loadPages()).intact.filter(isInLibrary);
  await download(bookmarksFile(pages, withNotes), 'Stillpage bookmarks {date}', 'html');
  return { summary: count('transferExported', pages.length), faults: [] };
}

function download(content: Blob, template: string, extension: string): Promise<void> {
  const today = { url: '', title: '', encoding: '', savedAt: new Date().toISOString() };
  const name = fileName(template, today, extension);
  return libraryChannel.call('download', { content, fileName: name }).catch((error: unknown) => {
    if (error instanceof SaveError) throw error;
    // Chromium starts no worker on a full disk, which is when a backup is needed most.
    downloadByLink(content, name);
  });
}
