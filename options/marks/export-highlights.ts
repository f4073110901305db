import { showsTextNow } from '../../src/archive/unseen/shows-text.ts';
import { safeName } from '../../src/export/file-name.ts';
import { highlightsMarkdown, type MarkedPage } from '../../src/export/marks/highlights-markdown.ts';
import { unpackArchive } from '../../src/export/pack-archive.ts';
import { anchorAll } from '../../src/marks/anchor.ts';
import { readPageText } from '../../src/marks/page-text.ts';
import type { Page } from '../../src/model/library/library-page.ts';
import { hasMarks } from '../../src/model/marks/marks.ts';
import { shownVersion } from '../../src/model/library/versions.ts';
import { titleOf } from '../../src/model/library/page-facts.ts';
import { interfaceWords } from '../../src/platform/interface-words.ts';
import { libraryChannel } from '../../src/platform/library-channel.ts';
import { loadArchive } from '../../src/store/library/archives.ts';
import { t } from '../../src/platform/text.ts';
import type { ActionContext } from '../library/screen.ts';

/** Downloads the highlights and notes of the pages as one Markdown file. */
export async function exportHighlights({ pages, version, notify }: ActionContext): Promise<void> {
  const marked: MarkedPage[] = [];
  for (const page of pages.filter(hasMarks)) marked.push(await inOrder(page, version));
  const name = pages.length === 1 ? t('marksExportNameOf', titleOf(pages[0])) : t('marksExportName');
  const content = highlightsMarkdown(marked, interfaceWords());
  await libraryChannel.call('download', { content, fileName: `${safeName(name)}.md` });
  notify({ text: t('marksExported') });
}

/** Puts the highlights in the order of the copy. If the copy cannot be read, they stay in the order they were made. */
async function inOrder(page: Page, version = shownVersion(page)): Promise<MarkedPage> {
  const packed = version && (await loadArchive(version.id).catch(() => undefined));
  const isSearched = packed !== undefined && !packed.record.meta.type;
  const copy = new DOMParser().parseFromString(isSearched ? (await unpackArchive(packed)).html : '', 'text/html');
  return {
    page,
    savedAt: version?.meta.savedAt,
    isSearched,
    anchored: anchorAll(readPageText(copy), page.highlights, showsTextNow()),
  };
}
