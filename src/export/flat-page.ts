import { tokensIn } from '../archive/asset-tokens.ts';
import { parseSheet } from '../archive/css/parse-sheet.ts';
import { writeMeaning } from '../archive/meaning/write-meaning.ts';
import { modeOf } from '../archive/snapshot-tree.ts';
import { type Styled, withStyleProbe } from '../archive/unseen/style-probe.ts';
import { makeElement } from '../extract/make-element.ts';
import type { Archive } from '../model/archive/archive.ts';
import type { Asset } from '../model/archive/asset.ts';

const UNREAD = [
  'style, link, meta, title, template, datalist, select, input, map, source, track, dialog:not([open]), stillpage-source',
  '[hidden]:not([hidden="until-found"], [role="tabpanel"], [data-sp-panel]), svg[aria-hidden="true"]',
  // A typeset formula comes twice: as MathML, and as boxes that only the page's CSS puts in place.
  ':has(> math) + [aria-hidden="true"]',
].join();

export interface FlatPage {
  page: HTMLElement;
  /** By the `src` of each image. */
  pictures: Map<string, Asset>;
}

/**
 * An archive's body as one plain tree in reading order, for the formats that reflow: shadow roots and frames are
 * opened in place, and what nobody reads is gone.
 */
export async function flatPage({ html, assets }: Pick<Archive, 'html' | 'assets'>): Promise<FlatPage> {
  const pictures = new Map<string, Asset>();
  // A picture that is used many times is written once, in a custom property.
  const sharedImages = new Map(
    Array.from(html.matchAll(/(--[\w-]+):\s*url\(["']?(data:asset;[^;]+;)/g), ([, name, token]) => [name, token]),
  );

  async function keepPicture(element: Element): Promise<string | undefined> {
    const [, shared] = /content:(?:image-set\()?var\((--[\w-]+)\)/.exec(element.getAttribute('style') ?? '') ?? [];
    const names = element.localName === 'img' ? ['srcset', 'src'] : ['poster'];
    const written = names.map((name) => element.getAttribute(name)).find(Boolean) ?? '';
    const src = sharedImages.get(shared) ?? tokensIn(written)[0] ?? written;
    const asset = assets.get(src) ?? (await smallInlineImage(src));
    if (asset) pictures.set(src, asset);
    return asset && src;
  }

  async function flatten(source: string): Promise<HTMLElement> {
    const page = new DOMParser().parseFromString(source, 'text/html');
    const { body } = page;
    // Before the shadow roots are opened, whose sheets are not for the whole page.
    const styled = styledOf(page);
    openShadowRoots(body);
    withStyleProbe(styled, ({ styleOf }) => writeMeaning(body, styleOf));
    for (const element of body.querySelectorAll<HTMLElement>(`${UNREAD}, [style*="display"]`)) {
      const isInDrawing = element.localName !== 'svg' && element.closest('svg');
      if (!isInDrawing && (element.matches(UNREAD) || isHiddenInline(element))) element.remove();
    }
    for (const element of body.querySelectorAll('img, video, audio')) {
      element.replaceWith(plainImage(element, await keepPicture(element)));
    }
    for (const frame of body.querySelectorAll('iframe, frame')) {
      const asset = assets.get(frame.getAttribute('src') ?? '');
      const inner = await flatten(frame.getAttribute('srcdoc') ?? (await asset?.body.text()) ?? '');
      frame.replaceWith(makeElement(body.ownerDocument, 'div', {}, ...inner.childNodes));
    }
    return body;
  }

  return { page: await flatten(html), pictures };
}

function styledOf(page: Document): Styled {
  const sheets = new Map(Array.from(page.querySelectorAll('style'), (style) => [style, parseSheet(style.textContent)]));
  const none = { addedSheets: new Map(), live: new Map(), shadowRoots: new Map() };
  return { ...none, document: page, sheets, snapshot: { mode: modeOf(page) } };
}

/** A part that an opener shows is part of the text. */
function isHiddenInline(element: HTMLElement): boolean {
  return element.style.display === 'none' && !element.hasAttribute('data-sp-panel');
}

/** An archive leaves a small data: URL in its markup. */
async function smallInlineImage(src: string): Promise<Asset | undefined> {
  if (!src.startsWith('data:image/')) return undefined;
  const response = await fetch(src.replace(/ [\d.]+[wx]$/, '')).catch(() => undefined);
  return response && { url: '', body: await response.blob() };
}

/** An image that the copy lacks leaves its description. */
function plainImage(original: Element, src: string | undefined): Element | string {
  const alt = original.getAttribute('alt') ?? '';
  if (!src) return alt;
  const image = original.ownerDocument.createElement('img');
  for (const name of ['id', 'title', 'width']) {
    const value = original.getAttribute(name);
    if (value) image.setAttribute(name, value);
  }
  return Object.assign(image, { src, alt });
}

function openShadowRoots(root: ParentNode): void {
  for (const template of root.querySelectorAll<HTMLTemplateElement>('template[shadowrootmode]')) {
    const host = template.parentElement;
    if (!host) continue;
    template.remove();
    const { content } = template;
    const childrenBySlot = Map.groupBy(host.childNodes, (node) => (node instanceof Element ? node.slot : ''));
    for (const slot of content.querySelectorAll('slot')) {
      const assigned = childrenBySlot.get(slot.name);
      childrenBySlot.delete(slot.name);
      // The slot stays, for it may itself be assigned to a slot of an inner root.
      if (assigned) slot.replaceChildren(...assigned);
    }
    const filled = [...content.querySelectorAll('slot')];
    openShadowRoots(content);
    for (const slot of filled) slot.replaceWith(...slot.childNodes);
    host.replaceChildren(content);
  }
}
