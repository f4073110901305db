import { tokenMaker, tokensIn } from '../archive/asset-tokens.ts';
import type { Archive } from '../model/archive.ts';
import type { Asset } from '../model/asset.ts';

const DATA_URL = /data:([\w.+-]+\/[\w.+-]+(?:;[\w-]+=[\w-]+)*);base64,([A-Za-z0-9+/]*={0,2})/g;
const ADDRESS_ATTRIBUTES = ['src', 'srcset', 'poster', 'background', 'href', 'xlink:href', 'style'];

/** The inverse of the HTML writer: a self-contained copy with its data: URLs turned back into assets. */
export async function archiveOfCopy(copy: Blob, about: Pick<Archive, 'meta' | 'problems'>): Promise<Archive> {
  const nextToken = tokenMaker();
  const found = new Map<string, { written: string; type: string; base64: string }>();
  const marked = (await copy.text()).replace(DATA_URL, (written, type: string, base64: string) => {
    const token = nextToken();
    found.set(token, { written, type, base64 });
    return token;
  });

  // The document only tells addresses from text that looks like one. Serialising it again could change it.
  const addresses = new Set(addressTokens(parse(marked)));
  const assets = new Map<string, Asset>();
  const firstTokens = new Map<string, string>();
  const html = marked.replace(/data:asset;[\w-]+;/g, (token) => {
    const url = found.get(token);
    if (!url || !addresses.has(token) || url.base64.length % 4 !== 0) return url?.written ?? token;
    const first = firstTokens.get(url.written);
    if (first) return first;
    firstTokens.set(url.written, token);
    assets.set(token, { url: '', body: new Blob([Uint8Array.fromBase64(url.base64)], { type: url.type }) });
    return token;
  });
  return { ...about, html, assets };
}

const parse = (html: string): Document => new DOMParser().parseFromString(html, 'text/html');

function* addressTokens(root: ParentNode): Generator<string> {
  for (const element of root.querySelectorAll('*')) {
    for (const name of ADDRESS_ATTRIBUTES) yield* tokensIn(element.getAttribute(name) ?? '');
    if (element.localName === 'style') yield* tokensIn(element.textContent);
    if (element instanceof HTMLTemplateElement) yield* addressTokens(element.content);
    if (element instanceof HTMLIFrameElement) yield* addressTokens(parse(element.srcdoc));
  }
}
