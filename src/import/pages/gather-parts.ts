import { parseSrcset } from 'srcset';
import { withoutFragment } from '../../model/address/fragment.ts';
import { keepFirstNewlines } from '../../archive/html/keep-first-newlines.ts';
import { decodePage } from '../../fetch/decode-page.ts';
import type { Asset } from '../../model/archive/asset.ts';
import { elementsUnder } from './elements-under.ts';
import { restoreScrapbookState } from './scrapbook-state.ts';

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
const MADE_UP_ORIGIN = 'https://embedded.invalid';
/** A relative address that may be a file's name as it is, in which `#` and `?` are letters like any other. */
const PERHAPS_LITERAL = /^[^/#?:][^:]*[#?]/;
const IN_FOLDER_WITH_HASH = /^(\.\/)?[^/]*#[^/]*_files\//;
/** Where a sheet names a file that Chromium leaves out of MHTML even though the page showed it. */
const NEVER_IN_MHTML = /@font-face\s*{[^}]*}|@import[^;]*|--[\w-]+\s*:[^;}]*|image-set\([^;}]*/gi;

export interface Gathered {
  /** Changed so that it asks for what was saved and not for what the site had. */
  html: string;
  /** The addresses of the pictures that only styles name, and that were not saved. */
  unsavedBackgrounds: Set<string>;
}

/**
 * Gathers into `embedded` the files that a saved page names, by the addresses under which its passes will ask for them.
 */
export async function gatherParts(
  page: Document,
  url: string,
  find: FindPart,
  embedded: Map<string, Asset>,
): Promise<Gathered> {
  let frames = 0;
  const unsaved = new Set<string>();
  const namedOtherwise = new Set<string>();

  /** Adds the file at an address to `embedded`. Gives whether it was saved with the page. */
  async function take(written: string | null, base: string, findIn: FindPart, isSheet = false): Promise<boolean> {
    if (!written?.trim()) return false;
    if (written.startsWith('data:')) return written.length >= SHORTEST_PICTURE;
    const address = addressOf(written, base);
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
    for (const [written, isImport] of addressesInCss(css))
      if (!(await take(written, base, findIn, isImport))) unsaved.add(addressOf(written, base));
    for (const [written] of addressesInCss(css.match(NEVER_IN_MHTML)?.join(';') ?? ''))
      namedOtherwise.add(addressOf(written, base));
  }

  /** A frame gets a made-up address, since the passes fetch only a web address that is not the page's own. */
  async function takeFrame(frame: Element, base: string, findIn: FindPart): Promise<void> {
    const srcdoc = frame.getAttribute('srcdoc');
    if (srcdoc !== null) return frame.setAttribute('srcdoc', await takeDocument(parse(srcdoc), base, findIn));
    const written = frame.getAttribute('src') ?? '';
    const address = addressOf(written, base);
    const part = written && frames < MOST_FRAMES ? await findIn(written, address) : undefined;
    // The passes would take a frame at a file: address for an empty one, and not miss it.
    if (!part && written && address.startsWith('file:'))
      frame.setAttribute('src', address.replace(/^file:\/\/[^/]*/, MADE_UP_ORIGIN));
    if (!part) return;
    const madeUpAddress = `${MADE_UP_ORIGIN}/frame/${frames++}`;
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

  /** Chromium writes `./Learn C#_files/a.png`. As an address that ends at the `#`, and is the same for every file. */
  async function escapeFileName(element: Element, name: string, base: string, findIn: FindPart): Promise<void> {
    const written = element.getAttribute(name) ?? '';
    if (!PERHAPS_LITERAL.test(written)) return;
    const escaped = written.replace(/[%#?]/g, encodeURIComponent);
    const isFileName = IN_FOLDER_WITH_HASH.test(written) || (await findIn(escaped, addressOf(escaped, base)));
    if (isFileName) element.setAttribute(name, escaped);
  }

  async function takeElement(element: Element, base: string, findIn: FindPart): Promise<void> {
    const isSheet = element.matches('link[rel~=stylesheet i]');
    const names = isSheet || element.matches(LOADS_BY_HREF) ? ['href', 'xlink:href'] : SOURCE_ATTRIBUTES;
    for (const name of names.filter((one) => element.hasAttribute(one))) {
      await escapeFileName(element, name, base, findIn);
      namedOtherwise.add(addressOf(element.getAttribute(name) ?? '', base));
    }
    await takeFromCss(element.getAttribute('style') ?? '', base, findIn);
    if (element.matches('iframe, frame')) return takeFrame(element, base, findIn);
    if (element.matches('img')) return takeImage(element, base, findIn);
    if (element.matches('style')) return takeFromCss(element.textContent, base, findIn);
    for (const name of names) await take(element.getAttribute(name), base, findIn, isSheet);
  }

  async function takeDocument(document: Document, address: string, findIn: FindPart): Promise<string> {
    const base = URL.parse(document.querySelector('base[href]')?.getAttribute('href') ?? '', address)?.href ?? address;
    restoreScrapbookState(document);
    const elements = elementsUnder(document);
    for (const element of elements) await takeElement(element, base, findIn);
    for (const element of elements) {
      // Chromium's MHTML has a name of its own for the attribute.
      const shadowMode = element.localName === 'template' && element.getAttribute('shadowmode');
      if (shadowMode) element.setAttribute('shadowrootmode', shadowMode);
      // A page that was saved with its files has had its scripts run, so their fallback must not show as well.
      if (element.localName === 'noscript' && embedded.size > 0) element.replaceChildren();
    }
    keepFirstNewlines(document);
    const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : '';
    return doctype + document.documentElement.outerHTML;
  }

  const html = await takeDocument(page, url, find);
  return { html, unsavedBackgrounds: unsaved.difference(namedOtherwise) };
}

const addressOf = (written: string, base: string): string => withoutFragment(URL.parse(written, base)?.href ?? '');

/** The addresses in a sheet as they are written, each with whether it is an `@import`. */
function addressesInCss(css: string): [string, boolean][] {
  return Array.from(css.matchAll(IN_CSS), ([opening, doubled, single, bare = '']) => [
    (doubled ?? single ?? bare).replace(/\\(\W)/g, '$1'),
    opening.startsWith('@'),
  ]);
}

export const parse = (html: string): Document => new DOMParser().parseFromString(html, 'text/html');

/** A file on disk has whatever type its name suggests. */
function asStylesheet(body: Blob): Blob {
  return body.slice(0, body.size, `text/css${/;.*/.exec(body.type)?.[0] ?? ''}`);
}
