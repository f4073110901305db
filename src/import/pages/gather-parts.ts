import { parseSrcset } from 'srcset';
import { decodePage } from '../../fetch/decode-page.ts';
import type { Asset } from '../../model/archive/asset.ts';

/** A file that was saved with a page. */
export interface Part {
  body: Blob;
  /** Where it came from, if the container says so. */
  url?: string;
  /** Finds the files that it names in turn. */
  find: FindPart;
}

/** Finds a file by an address, as that is written and as it resolves. */
export type FindPart = (written: string, url: string) => Promise<Part | undefined>;

/** A `url()` or an `@import` that is no data: address. The groups hold it in double quotes, in single ones, or bare. */
const IN_CSS = /(?:url\(\s*|@import\s*(?=["']))(?!["']?data:)(?:"([^"]*)"|'([^']*)'|([^)\s]*))/gi;
const SOURCE_ATTRIBUTES = ['src', 'poster', 'background', 'data'];
const LOADS_BY_HREF = 'link[rel~=icon i], image, use';
const LAZY_SOURCE = /^data-(lazy|original|url|hi-res-src|(lazy-)?src(set)?)$/;
/** A shorter data: address is a placeholder for a picture that had not loaded. */
const SHORTEST_PICTURE = 200;
const MOST_FRAMES = 500;

/**
 * Gathers into `embedded` the files that a saved page names, by the addresses under which its passes will ask for them.
 * Gives the page's markup, changed so that it asks for what was saved and not for what the site had.
 */
export function gatherParts(
  page: Document,
  url: string,
  find: FindPart,
  embedded: Map<string, Asset>,
): Promise<string> {
  let frames = 0;

  /** Adds the file at an address to `embedded`. Gives whether it was saved with the page. */
  async function take(written: string | null, base: string, findIn: FindPart, isSheet = false): Promise<boolean> {
    if (!written?.trim()) return false;
    if (written.startsWith('data:')) return written.length >= SHORTEST_PICTURE;
    const address = URL.parse(written, base)?.href.replace(/#.*/s, '') ?? '';
    if (embedded.has(address)) return true;
    const part = await findIn(written, address);
    if (!part) return false;
    const isStyle = isSheet || /\.css($|\?)/.test(address) || part.body.type.startsWith('text/css');
    const ownUrl = address.startsWith('cid:') ? '' : address;
    embedded.set(address, { url: ownUrl, body: isStyle ? asStylesheet(part.body) : part.body });
    if (isStyle) await takeFromCss(await part.body.text(), ownUrl || base, part.find);
    return true;
  }

  async function takeFromCss(css: string, base: string, findIn: FindPart): Promise<void> {
    for (const [opening, doubled, single, bare = ''] of css.matchAll(IN_CSS))
      await take((doubled ?? single ?? bare).replace(/\\(\W)/g, '$1'), base, findIn, opening.startsWith('@'));
  }

  /** A frame gets a made-up address, since the passes fetch only a web address that is not the page's own. */
  async function takeFrame(frame: Element, base: string, findIn: FindPart): Promise<void> {
    const srcdoc = frame.getAttribute('srcdoc');
    if (srcdoc !== null) return frame.setAttribute('srcdoc', await takeDocument(parse(srcdoc), base, findIn));
    const written = frame.getAttribute('src') ?? '';
    const address = URL.parse(written, base)?.href.replace(/#.*/s, '') ?? '';
    const part = written && frames < MOST_FRAMES ? await findIn(written, address) : undefined;
    if (!part) return;
    const madeUpAddress = `https://embedded.invalid/frame/${frames++}`;
    const ownUrl = [part.url, address].find((candidate = '') => /^(https?|file):/.test(candidate)) ?? base;
    const html = await takeDocument(parse((await decodePage(part.body)).html), ownUrl, part.find);
    embedded.set(madeUpAddress, { url: ownUrl, body: new Blob([html], { type: 'text/html;charset=utf-8' }) });
    frame.setAttribute('src', madeUpAddress);
  }

  /** Browsers save only the one of an image's addresses that was showing. The others are removed. */
  async function takeImage(image: Element, base: string, findIn: FindPart): Promise<void> {
    const picture = image.parentElement?.localName === 'picture' ? image.parentElement : undefined;
    const withSrcset = [...(picture?.querySelectorAll('source') ?? []), image];
    const hasSource = await take(image.getAttribute('src'), base, findIn);
    const saved = new Map<Element, string[]>(withSrcset.map((element) => [element, []]));
    for (const [element, candidates] of saved)
      for (const { url: written, width, density = 1 } of parseSrcset(element.getAttribute('srcset') ?? ''))
        if (await take(written, base, findIn)) candidates.push(`${written} ${width ? `${width}w` : `${density}x`}`);
    if (!hasSource && saved.values().every(({ length }) => length === 0)) return;
    if (!hasSource) image.removeAttribute('src');
    for (const [element, candidates] of saved) {
      for (const name of element.getAttributeNames()) if (LAZY_SOURCE.test(name)) element.removeAttribute(name);
      if (candidates.length > 0) element.setAttribute('srcset', candidates.join(', '));
      else element.removeAttribute('srcset');
    }
  }

  async function takeElement(element: Element, base: string, findIn: FindPart): Promise<void> {
    await takeFromCss(element.getAttribute('style') ?? '', base, findIn);
    if (element.matches('iframe, frame')) return takeFrame(element, base, findIn);
    if (element.matches('img')) return takeImage(element, base, findIn);
    if (element.matches('style')) return takeFromCss(element.textContent, base, findIn);
    const isSheet = element.matches('link[rel~=stylesheet i]');
    const names = isSheet || element.matches(LOADS_BY_HREF) ? ['href', 'xlink:href'] : SOURCE_ATTRIBUTES;
    for (const name of names) await take(element.getAttribute(name), base, findIn, isSheet);
  }

  async function takeDocument(document: Document, address: string, findIn: FindPart): Promise<string> {
    const base = URL.parse(document.querySelector('base[href]')?.getAttribute('href') ?? '', address)?.href ?? address;
    const elements = elementsUnder(document);
    for (const element of elements) await takeElement(element, base, findIn);
    for (const element of elements) {
      // Chromium's MHTML has a name of its own for the attribute.
      const shadowMode = element.localName === 'template' && element.getAttribute('shadowmode');
      if (shadowMode) element.setAttribute('shadowrootmode', shadowMode);
      // A page that was saved with its files has had its scripts run, so their fallback must not show as well.
      if (element.localName === 'noscript' && embedded.size > 0) element.replaceChildren();
    }
    const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : '';
    return doctype + document.documentElement.outerHTML;
  }

  return takeDocument(page, url, find);
}

export const parse = (html: string): Document => new DOMParser().parseFromString(html, 'text/html');

/** Not forms, whose named fields may hide the methods that are used here. */
function elementsUnder(root: ParentNode): Element[] {
  return [...root.querySelectorAll(':not(form)')].flatMap((element) =>
    element instanceof HTMLTemplateElement ? [element, ...elementsUnder(element.content)] : [element],
  );
}

/** A file on disk has whatever type its name suggests. */
function asStylesheet(body: Blob): Blob {
  return body.slice(0, body.size, `text/css${/;.*/.exec(body.type)?.[0] ?? ''}`);
}
