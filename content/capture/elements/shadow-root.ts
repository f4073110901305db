import { shadowRootOf } from '../../../src/platform/browser-differences.ts';

const HOSTS = /-|^(div|span|p|section|article|aside|nav|main|header|footer|blockquote|body|h[1-6])$/;

/** Asking for a closed root is slow, so only elements that can have one are asked. */
export function anyShadowRoot(element: Element): ShadowRoot | null {
  return element instanceof HTMLElement && HOSTS.test(element.localName) ? shadowRootOf(element) : null;
}

/** With those in shadow roots. */
export function elementsUnder(root: ParentNode): Element[] {
  return Array.from(root.querySelectorAll('*')).flatMap((element) => {
    const shadow = anyShadowRoot(element);
    return shadow ? [element, ...elementsUnder(shadow)] : element;
  });
}
