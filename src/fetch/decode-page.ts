import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { analyse } from 'chardet';
import sniffEncoding from 'html-encoding-sniffer';

const GUESS_FROM_BYTES = 256 * 1024;

/**
 * A page's bytes as text. The encoding comes from the byte order mark, the Content-Type header (the Blob's type),
 * a meta element, and last a guess, in the order that a browser takes them.
 */
export async function decodePage(body: Blob): Promise<{ html: string; encoding: string }> {
  const bytes = new Uint8Array(await body.arrayBuffer());
  const declared = sniffEncoding(bytes, {
    xml: body.type.startsWith('application/xhtml+xml'),
    transportLayerEncodingLabel: /;\s*charset="?([^";\s]+)/.exec(body.type)?.[1],
    defaultEncoding: '',
  });
  const encoding = declared || guess(bytes);
  return { html: legacyHookDecode(bytes, encoding), encoding };
}

function guess(bytes: Uint8Array): string {
  // Markup is ASCII, so the evidence starts just before the first byte that is not.
  const start = bytes.findIndex((byte) => byte > 0x7f || byte === 0x1b);
  if (start < 0) return 'UTF-8';
  const matches = analyse(bytes.subarray(Math.max(start - 1024, 0), start + GUESS_FROM_BYTES));
  return matches.find(({ name }) => normalizeEncoding(name))?.name ?? 'windows-1252';
}
