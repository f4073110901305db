import { CHARSET_TAG } from '../archive/html/clean-markup.ts';
import { provenanceOf } from '../archive/provenance.ts';
import type { Archive } from '../model/archive/archive.ts';
import type { SaveMode } from '../model/rules/plan.ts';
import { withAssetsInline } from '../archive/data-url.ts';

/** Where the parser stops looking for the charset. */
const PRESCAN_BYTES = 1024;

/** One file, with its provenance, and its assets as data: URLs. */
export function writeHtml(archive: Archive): Promise<Blob> {
  return withAssetsInline({ ...archive, html: withProvenance(archive) });
}

export function withProvenance(archive: Archive, mode: SaveMode | undefined = archive.mode): string {
  const { comment, tags } = provenanceOf(archive, mode);
  const html = archive.html.replace('<html', () => `${comment}<html`).replace('</head>', () => `${tags}</head>`);
  const isCharsetFound = new Blob([html.slice(0, html.indexOf(CHARSET_TAG)), CHARSET_TAG]).size <= PRESCAN_BYTES;
  return isCharsetFound ? html : `\uFEFF${html}`;
}
