import type { Preview } from '../../model/library/preview.ts';
import { withPdf } from '../pdf/with-pdf.ts';
import { shortened } from './summary.ts';
import { PATIENCE_MS, SCREEN, thumbnailOf } from './thumbnail.ts';

/** The top of a PDF's first page, and its first words. */
export async function pdfPreview(file: Blob, text: string): Promise<Preview> {
  const drawing = withPdf(file, AbortSignal.timeout(PATIENCE_MS), async (pdf) => {
    const page = await pdf.getPage(1);
    const viewport = page.getViewport({ scale: SCREEN.width / page.getViewport({ scale: 1 }).width });
    const canvas = Object.assign(document.createElement('canvas'), SCREEN);
    // For display it would wait for animation frames, which a hidden document does not get.
    await page.render({ canvas, viewport, intent: 'print' }).promise;
    return thumbnailOf(canvas);
  });
  return { thumbnail: await drawing.catch(() => undefined), summary: shortened(text.replaceAll('\n', ' ')) };
}
