import { labelToName, legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { analyse } from 'chardet';
import sniffEncoding from 'html-encoding-sniffer';

/** Comments, scripts and styles, in which a meta tag does not count. */
const NOT_MARKUP = /<!--[^]*?(-->|$)|<(script|style)\b[^]*?(<\/\2|$)/gi;
const NOT_ASCII_TEXT = /[^\t-\r -~]/;
const GUESS_FROM_BYTES = 64 * 1024;
/** chardet's confidence in bytes that are valid as UTF-8, which other encodings hardly ever are by chance. */
const VALID_UTF8 = 80;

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
  const encoding = declared || declaredLate(bytes) || guess(bytes);
  return { html: legacyHookDecode(bytes, encoding), encoding };
}

/** The first scan covers 1,024 bytes. A browser starts again when it meets a meta element later in the head. */
function declaredLate(bytes: Uint8Array): string | undefined {
  const [head = ''] = latin1toString(bytes)
    .replace(NOT_MARKUP, '')
    .split(/<body[\s>]/i, 1);
  const metas = head.match(/<meta\s[^<>]*>/gi) ?? [];
  return metas.map((meta) => sniffEncoding(latin1fromString(meta), { xml: false, defaultEncoding: '' })).find(Boolean);
}

function guess(bytes: Uint8Array): string {
  // Markup and scripts read as English, and would outvote the text.
  const texts = latin1toString(bytes)
    .split(/[<>\n]/)
    .filter((text) => NOT_ASCII_TEXT.test(text));
  const matches = analyse(latin1fromString(texts.join(' ').slice(0, GUESS_FROM_BYTES)));
  if (texts.length === 0 || matches.some(({ name, confidence }) => name === 'UTF-8' && confidence >= VALID_UTF8))
    return 'UTF-8';
  return matches.map(({ name }) => labelToName(name)).find(Boolean) ?? 'windows-1252';
}
