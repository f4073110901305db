import { tokensIn } from '../archive/asset-tokens.ts';
import type { Archive } from '../model/archive.ts';

const UNREAD = [
  'style, link, meta, title, template, datalist, select, input, map, source, track, dialog:not([open])',
  '[hidden]:not([hidden="until-found"], [role="tabpanel"]), svg[aria-hidden="true"]',
  // A typeset formula comes twice: as MathML, and as boxes that only the page's CSS puts in place.
  ':has(> math) + [aria-hidden="true"]',
].join();

/**
 * An archive's body as one plain tree in reading order, for the formats that reflow: shadow roots and frames are
 * opened in place, what nobody reads is gone, and the `src` of each image is a token.
 */
export function flatPage({ html, assets }: Pick<Archive, 'html' | 'assets'>): Promise<HTMLElement> {
  const sharedImages = new Map(
    Array.from(html.matchAll(/(--[\w-]+):\s*url\(["']?(data:asset;[^;]+;)/g), ([, name, token]) => [name, token]),
  );

  function imageToken(image: Element): string | undefined {
    const [, shared] = /var\((--[\w-]+)\)/.exec(image.getAttribute('style') ?? '') ?? [];
    const own = ['srcset', 'src', 'poster'].flatMap((name) => tokensIn(image.getAttribute(name) ?? ''));
    return own[0] ?? sharedImages.get(shared);
  }

  async function flatten(source: string): Promise<HTMLElement> {
    const { body } = new DOMParser().parseFromString(source, 'text/html');
    openShadowRoots(body);
    for (const element of body.querySelectorAll<HTMLElement>(`${UNREAD}, [style*="display"]`)) {
      const isDrawn = element.localName !== 'svg' && element.closest('svg');
      if (!isDrawn && (element.matches(UNREAD) || element.style.display === 'none')) element.remove();
    }
    for (const element of body.querySelectorAll('img, video, audio')) {
      element.replaceWith(plainImage(element, imageToken(element)));
    }
    for (const frame of body.querySelectorAll('iframe, frame')) {
      const asset = assets.get(frame.getAttribute('src') ?? '');
      const inner = await flatten(frame.getAttribute('srcdoc') ?? (await asset?.body.text()) ?? '');
      const box = body.ownerDocument.createElement('div');
      box.append(...inner.childNodes);
      frame.replaceWith(box);
    }
    return body;
  }

  return flatten(html);
}

/** An image that the copy lacks leaves its description. */
function plainImage(original: Element, token: string | undefined): Element | string {
  const alt = original.getAttribute('alt') ?? '';
  if (!token) return alt;
  const image = original.ownerDocument.createElement('img');
  for (const name of ['id', 'title', 'width']) {
    const value = original.getAttribute(name);
    if (value) image.setAttribute(name, value);
  }
  const isPlayer = original.localName !== 'img';
  const source = isPlayer ? original.getAttribute('poster') : token;
  return source ? Object.assign(image, { src: source, alt }) : alt;
}

function openShadowRoots(root: ParentNode): void {
  for (const template of root.querySelectorAll<HTMLTemplateElement>('template[shadowrootmode]')) {
    const host = template.parentElement;
    if (!host) continue;
    template.remove();
    const { content } = template;
    const light = Map.groupBy(host.childNodes, (node) => (node instanceof Element ? node.slot : ''));
    for (const slot of content.querySelectorAll('slot')) {
      const assigned = light.get(slot.name);
      light.delete(slot.name);
      // The slot stays, for it may itself be assigned to a slot of an inner root.
      if (assigned) slot.replaceChildren(...assigned);
    }
    const filled = [...content.querySelectorAll('slot')];
    openShadowRoots(content);
    for (const slot of filled) slot.replaceWith(...slot.childNodes);
    host.replaceChildren(content);
  }
}
