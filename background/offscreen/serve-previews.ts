import { unpackArchive } from '../../src/export/pack-archive.ts';
import { SaveError } from '../../src/model/failure.ts';
import { contentOf } from '../../src/model/archive/packed-archive.ts';
import { drawingChannel } from '../../src/platform/preview-channel.ts';
import { loadArchive } from '../../src/store/library/archives.ts';

export function servePreviews(): void {
  drawingChannel.serve({
    async draw(versionId) {
      const packed = await loadArchive(versionId);
      if (!packed) throw new SaveError('not-kept');
      if (packed.record.meta.type) {
        const { pdfPreview } = await import('../../src/archive/preview/pdf-preview.ts');
        return pdfPreview(contentOf(packed, packed.record.markup), packed.details.text);
      }
      const { makePreview } = await import('../../src/archive/preview/make-preview.ts');
      return makePreview(await unpackArchive(packed));
    },
  });
}
