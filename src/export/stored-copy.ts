import { tokenMaker, tokensIn } from '../archive/asset-tokens.ts';
import type { Archive } from '../model/archive.ts';
import type { Asset } from '../model/asset.ts';
import { bodyOfDataUrl, DATA_URL } from './data-url.ts';

const ADDRESS_ATTRIBUTES = ['src', 'srcset', 'poster', 'background', 'href', 'xlink:href', 'style'];

/** The inverse of the HTML writer: a self-contained copy with its data: URLs turned back into assets. */
export async function archiveOfCopy(copy: Blob, about: Pick<Archive, 'meta' | 'problems'>): Promise<Archive> {
  const nextToken = tokenMaker();
  const found = new Map<string, string>();
  const marked = (await copy.text()).replace(DATA_URL, (url) => {
    const token = nextToken();
    found.set(token, url);
    return token;
  });

  // The document only tells addresses from text that looks like one. Serialising it again could change it.
  const addresses = new Set(addressTokens(parse(marked)));
  const assets = new Map<string, Asset>();
  const firstTokens = new Map<string, string>();
  const html = marked.replace(/data:asset;[\w-]+;/g, (token) => {
    const url = found.get(token);
    if (!url || !addresses.has(token)) return url ?? token;
    const first = firstTokens.get(url);
    if (first) return first;
    const body = bodyOfDataUrl(url);
    if (!body) return url;
    firstTokens.set(url, token);
    assets.set(token, { url: '', body });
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
