import { readPdf } from '../archive/pdf/read-pdf.ts';
import type { PageMeta } from '../model/archive/archive.ts';
import { sha256 } from '../model/archive/checksum.ts';
import { publicAddress } from '../model/address/address-tokens.ts';
import type { PackedArchive } from '../model/archive/packed-archive.ts';
import { readableAddress } from '../model/library/page-facts.ts';
import type { Pdf } from '../model/archive/pdf.ts';
import { SEARCHED_CHARACTERS } from './pack-archive.ts';

/** A PDF as an archive: its bytes stand in the place of the markup. Its text has a line for each page. */
export async function packPdf({ pdf, url }: Pdf, savedAt: string, signal: AbortSignal): Promise<PackedArchive> {
  const [checksum, { title, author, pages }] = await Promise.all([sha256(pdf), readPdf(pdf, signal)]);
  const name = readableAddress(new URL(url).pathname).split('/').at(-1) ?? '';
  const meta: PageMeta = {
    url: publicAddress(url),
    title: title || name.replace(/\.pdf$/i, ''),
    author,
    savedAt,
    encoding: '',
    type: 'application/pdf',
  };
  return {
    record: {
      meta,
      markup: checksum,
      assets: [],
      insertions: [],
      bytes: pdf.size,
      signature: checksum,
      fingerprints: [],
    },
    details: { text: pages.join('\n').slice(0, SEARCHED_CHARACTERS), problems: [] },
    content: new Map([[checksum, pdf]]),
  };
}
