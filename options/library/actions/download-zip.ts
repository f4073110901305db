import { fileName } from '../../../src/export/file-name.ts';
import { type CollectedPage, collectionZip } from '../../../src/export/collection.ts';
import type { Page } from '../../../src/model/library/library-page.ts';
import { shownVersion } from '../../../src/model/library/versions.ts';
import { isComplete } from '../../../src/model/archive/problem.ts';
import type { FileForm } from '../../../src/model/save.ts';
import { libraryChannel } from '../../../src/platform/library-channel.ts';
import { loadPreview } from '../../../src/store/library/previews.ts';
import { rejectionText } from '../../../src/ui/failure-text.ts';
import { formatBytes } from '../../../src/ui/format-bytes.ts';
import { bytesOf } from '../list/catalogue.ts';
import { count, t } from '../../../src/platform/text.ts';
import type { Notify } from '../notices.tsx';

/** A little under the limits of a ZIP file without ZIP64: 4 GiB and 65,535 entries. */
const MOST = { bytes: 4e9, pages: 65_000 };

/** A page that cannot be written does not stop the others. The ZIP's index says why it is missing. */
export async function downloadZip(pages: Page[], form: FileForm, notify: Notify): Promise<void> {
  const bytes = pages.reduce((sum, page) => sum + bytesOf(page), 0);
  if (bytes > MOST.bytes || pages.length > MOST.pages)
    return notify({ text: t('libraryZipTooLarge', formatBytes(MOST.bytes), MOST.pages), bad: true });
  let lacking = 0;

  async function* collected(): AsyncGenerator<CollectedPage> {
    for (const [place, page] of pages.entries()) {
      notify({ text: t('libraryZipping', place + 1, pages.length), isProgress: true });
      const one = await collect(page, form);
      if (one.remark) lacking++;
      yield one;
    }
  }

  const content = await collectionZip(collected());
  const today = { url: '', title: '', encoding: '', savedAt: new Date().toISOString() };
  await libraryChannel.call('download', { content, fileName: fileName('Stillpage pages {date}', today, 'zip') });
  const done = count('libraryZipped', pages.length);
  notify(lacking > 0 ? { text: `${done} ${count('libraryZipLacks', lacking)}`, bad: true } : { text: done });
}

async function collect(page: Page, form: FileForm): Promise<CollectedPage> {
  const version = shownVersion(page);
  if (!version) return { page, remark: t('libraryShelf_unsaved') };
  try {
    const [written, preview] = await Promise.all([
      libraryChannel.call('writeVersion', { id: version.id, ...form }),
      loadPreview(version.id),
    ]);
    const isWhole = version.status === 'saved' && isComplete(written.problems);
    return { page, written, preview, remark: isWhole ? undefined : t('libraryShelf_incomplete') };
  } catch (error) {
    return { page, remark: rejectionText(error) };
  }
}
