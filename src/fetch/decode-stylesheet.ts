import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';

/** A sheet's text, by the order of https://drafts.csswg.org/css-syntax/#input-byte-stream. */
export async function decodeStylesheet(body: Blob, pageEncoding: string): Promise<string> {
  const bytes = await body.arrayBuffer();
  const start = new TextDecoder().decode(new Uint8Array(bytes, 0, Math.min(bytes.byteLength, 64)));
  const labels = [
    /charset="?([^";\s]+)/.exec(body.type)?.[1],
    /^@charset "([^"]+)";/.exec(start)?.[1]?.replace(/^utf-16.*/i, 'utf-8'),
    pageEncoding,
  ];
  return legacyHookDecode(
    new Uint8Array(bytes),
    labels.find((label) => label && normalizeEncoding(label)),
  );
}
