import { unpackArchive } from '../../src/export/pack-archive.ts';
import { SaveError } from '../../src/model/failure.ts';
import { contentOf } from '../../src/model/archive/packed-archive.ts';
import { trySelector } from '../../src/rules/try-selector.ts';
import { loadArchive } from '../../src/store/library/archives.ts';
import { otherPagesOfSite } from '../../src/store/library/site-pages.ts';
import type { OffscreenHandlers } from '../../src/platform/offscreen-channel.ts';

const PAGES_TRIED = 10;

/** What takes a DOM to tell about saved versions: what a selector would remove, what changed, and how one looks. */
export const library = {
  trial: ({ selector, url }) => trySelector(selector, otherPagesOfSite(url, PAGES_TRIED)),
  async changes({ saves, pictureWord }) {
    const { realChanges } = await import('../../src/compare/real-changes.ts');
    return realChanges(saves, pictureWord);
  },
  async drawPreview(versionId) {
    const packed = await loadArchive(versionId);
    if (!packed) throw new SaveError('not-kept');
    if (packed.record.meta.type) {
      const { pdfPreview } = await import('../../src/archive/preview/pdf-preview.ts');
      return pdfPreview(contentOf(packed, packed.record.markup), packed.details.text);
    }
    const { makePreview } = await import('../../src/archive/preview/make-preview.ts');
    return makePreview(await unpackArchive(packed));
  },
} satisfies OffscreenHandlers;
