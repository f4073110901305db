import { replaceTokens, tokenMaker, tokensIn } from '../../../archive/asset-tokens.ts';
import type { Archive } from '../../../model/archive/archive.ts';
import type { Asset } from '../../../model/archive/asset.ts';
import { bodyOfDataUrl, DATA_URL, dataUrlOf } from '../../../archive/data-url.ts';

const ADDRESS_ATTRIBUTES = ['src', 'srcset', 'poster', 'background', 'href', 'xlink:href', 'style'];

/** The inverse of the HTML writer: a self-contained copy with its data: URLs turned back into assets. */
export async function archiveOfCopy(copy: Blob, about: Pick<Archive, 'meta' | 'problems'>): Promise<Archive> {
  const nextToken = tokenMaker();
  const found = new Map<string, string>();
  // A byte order mark is part of the file.
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(await copy.bytes());
  const marked = text.replace(DATA_URL, (url) => {
    const token = nextToken();
    found.set(token, url);
    return token;
  });

  // The document only tells addresses from text that looks like one. Serialising it again could change it.
  const addresses = new Set(found.size > 0 ? addressTokens(parse(marked)) : []);
  const assets = new Map<string, Asset>();
  const tokens = new Map<string, string>();
  for (const [token, url] of found) {
    const body = addresses.has(token) && !tokens.has(url) ? bodyOfDataUrl(url) : undefined;
    // An address that we would write in another way stays in the markup.
    if (!body || (await dataUrlOf(body)) !== url) continue;
    tokens.set(url, token);
    assets.set(token, { url: '', body });
  }
  const html = replaceTokens(marked, (token) => {
    const url = found.get(token) ?? token;
    return (addresses.has(token) && tokens.get(url)) || url;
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
