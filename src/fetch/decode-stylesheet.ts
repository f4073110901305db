const BYTE_ORDER_MARKS = { '\xEF\xBB\xBF': 'utf-8', '\xFE\xFF': 'utf-16be', '\xFF\xFE': 'utf-16le' };

/** A sheet's text, by the order of https://drafts.csswg.org/css-syntax/#input-byte-stream. */
export async function decodeStylesheet(body: Blob, pageEncoding: string): Promise<string> {
  const bytes = new Uint8Array(await body.arrayBuffer());
  // Not bytes.subarray(), which Firefox forbids a content script.
  const start = String.fromCharCode(...new Uint8Array(bytes.buffer, 0, Math.min(bytes.length, 64)));
  const labels = [
    Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark))?.[1],
    /charset="?([^";\s]+)/.exec(body.type)?.[1],
    /^@charset "([^"]+)";/.exec(start)?.[1]?.replace(/^utf-16.*/i, 'utf-8'),
    pageEncoding,
  ];
  return (labels.map(decoderFor).find(Boolean) ?? new TextDecoder()).decode(bytes);
}

function decoderFor(label: string | undefined): TextDecoder | undefined {
  try {
    return label ? new TextDecoder(label) : undefined;
  } catch {
    return undefined;
  }
}
