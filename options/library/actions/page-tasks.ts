/** The work behind the actions on pages. Each ends with a notice. */
import type { Format } from '../../../src/model/archive/archive.ts';
import type { SaveTaskRequest } from '../../../src/model/tasks/task.ts';
import type { Page } from '../../../src/model/library/library-page.ts';
import { shownVersion } from '../../../src/model/library/versions.ts';
import { titleOf } from '../../../src/model/library/page-facts.ts';
import { isComplete } from '../../../src/model/archive/problem.ts';
import { libraryChannel } from '../../../src/platform/library-channel.ts';
import { queueChannel } from '../../../src/platform/queue-channel.ts';
import { moveToBin, takeFromBin } from '../../../src/store/library/bin.ts';
import { canPutBack, deleteVersion, putBackVersion } from '../../../src/store/library/delete-version.ts';
import { splitOffVersion } from '../../../src/store/library/merge-pages.ts';
import { watchesAt } from '../../../src/store/watches.ts';
import { watchChannel } from '../../../src/platform/watch-channel.ts';
import { undoOf } from '../notices.tsx';
import { formatMoment } from '../../../src/ui/format-time.ts';
import { count, t } from '../../../src/platform/text.ts';
import { readerAddress, webAddress } from '../reader/reader-address.ts';
import type { ActionContext } from '../screen.ts';

export const idsOf = (pages: Page[]): number[] => pages.map(({ id }) => id);

/** One page comes as its file, and several as a ZIP. */
export async function downloadPages(
  context: ActionContext,
  format: Format | 'original',
  withMarks = false,
): Promise<void> {
  const { pages, notify, version = shownVersion(pages[0]) } = context;
  if (pages.length > 1 && format !== 'original')
    return (await import('./download-zip.ts')).downloadZip(pages, { format, withMarks }, notify);
  if (!version) return;
  const title = titleOf(pages[0]);
  const problems = await libraryChannel.call('downloadVersion', { id: version.id, format, withMarks });
  if (isComplete(problems)) notify({ text: t('libraryDownloaded', title) });
  else notify({ text: count('libraryDownloadLacks', problems.length, title), bad: true });
}

export async function saveAgain({ pages, notify }: ActionContext): Promise<void> {
  const requestFor = (page: Page): SaveTaskRequest => {
    const mode = shownVersion(page)?.mode ?? 'page';
    // A selection exists only in a tab, so the whole page is saved instead.
    return {
      url: page.url,
      title: page.title,
      mode: mode === 'selection' ? 'page' : mode,
      purpose: 'library',
      formats: [],
    };
  };
  const requests = pages.filter(({ url }) => webAddress(url)).map(requestFor);
  await queueChannel.call('add', requests);
  notify({ text: count('libraryQueued', requests.length) });
}

export async function deletePages({ pages, version, notify }: ActionContext): Promise<void> {
  const [edit, watchIds] = await Promise.all([moveToBin(idsOf(pages)), watchIdsOf(pages)]);
  if (version) location.replace('#library');
  const text = pages.length === 1 ? t('libraryBinnedTitle', titleOf(pages[0])) : count('libraryBinned', pages.length);
  const stop = { label: t('libraryStopWatching'), run: () => watchChannel.call('remove', watchIds) };
  notify({ text, undo: undoOf(edit), offer: watchIds.length > 0 ? stop : undefined });
}

export async function watchIdsOf(pages: Page[]): Promise<number[]> {
  const watches = await watchesAt(pages.flatMap(({ addresses }) => addresses));
  return watches.filter(({ seriesId }) => !seriesId).map(({ id }) => id);
}

export async function restorePages({ pages, notify }: ActionContext): Promise<void> {
  await takeFromBin(idsOf(pages));
  const text =
    pages.length === 1 ? t('libraryPutBackTitle', titleOf(pages[0])) : count('libraryPutBackDone', pages.length);
  notify({ text });
}

export async function deleteOneVersion({ pages: [page], version, notify }: ActionContext): Promise<void> {
  if (!version) return;
  const deleted = await deleteVersion(version.id);
  const next = shownVersion({ versions: page.versions.filter(({ id }) => id !== version.id) });
  location.replace(next ? readerAddress(next.id) : '#library');
  notify({
    text: t('libraryVersionDeleted', formatMoment(version.meta.savedAt)),
    undo: deleted && { isPossible: () => canPutBack(deleted), run: () => putBackVersion(deleted) },
  });
}

export async function splitVersion({ version, notify }: ActionContext): Promise<void> {
  if (!version) return;
  const edit = await splitOffVersion(version.id);
  notify({ text: t('librarySplitDone', formatMoment(version.meta.savedAt)), undo: undoOf(edit) });
}
