import { finder } from '@medv/finder';
import { isLasting, lastingStem } from './lasting-names.ts';

export type Root = Document | ShadowRoot;

const LANDMARKS = /^(header|footer|nav|aside|form|dialog|menu|search|video|iframe)$|-/;
const NAMING_ATTRIBUTES = ['data-testid', 'data-test', 'data-component', 'data-module', 'itemprop', 'aria-label'];
const FINDER_PATIENCE_MS = 300;

/** A rule is applied in every shadow root as well as in the document. */
export function matchesOf(selector: string, roots: readonly Root[]): Element[] {
  return roots.flatMap((root) => [...root.querySelectorAll(selector)]);
}

/**
 * The selector to offer for an element. Where only its position tells it from others of its kind, `selector` takes
 * them all, since a position means something else on the next page, and `exact` takes the one.
 */
export function selectorsFor(
  element: Element,
  roots: readonly Root[],
): { selector: string; exact?: string } | undefined {
  const names = namesOf(element);
  const isOnly = (selector: string): boolean => matchesOf(selector, roots).length === 1;
  const own = names.find(isOnly);
  if (own) return { selector: own };
  const path = pathTo(element);
  const exact = path && isOnly(path) ? path : undefined;
  if (exact && !exact.includes(':nth-')) return { selector: exact };
  const kind = kindOf(element);
  if (kind && areAlike(matchesOf(kind, roots))) return { selector: kind, exact };
  return exact ? { selector: exact } : undefined;
}

/** From the most lasting to the least. */
function namesOf(element: Element): string[] {
  const tag = CSS.escape(element.localName);
  const [id, role] = [element.getAttribute('id') ?? '', element.getAttribute('role')];
  const attribute = (name: string, value: string | null): string | false =>
    value !== null && /^[\p{L} _-]{2,40}$/u.test(value) && `[${name}="${value}"]`;
  const classes = classSelectors(element);
  return [
    isLasting(id) && `#${CSS.escape(id)}`,
    attribute('role', role),
    // A bare tag may be alone here and yet head the article on the next page, so it comes with what names it.
    ...(LANDMARKS.test(tag) ? [...classes.map((name) => tag + name), tag.includes('-') && tag] : []),
    LANDMARKS.test(tag) && element.parentElement === element.ownerDocument.body && `body > ${tag}`,
    ...NAMING_ATTRIBUTES.map((name) => attribute(name, element.getAttribute(name))),
    ...classes,
    LANDMARKS.test(tag) && tag,
  ].filter((name) => name !== false);
}

function classSelectors({ classList }: Element): string[] {
  const stems = Array.from(classList, lastingStem).filter(Boolean);
  return [
    ...[...classList].filter(isLasting).map((name) => `.${CSS.escape(name)}`),
    ...stems.map((stem) => `[class*="${stem}"]`),
  ];
}

function kindOf(element: Element): string | undefined {
  const classes = classSelectors(element);
  return classes.length > 0 ? CSS.escape(element.localName) + classes.join('') : undefined;
}

/** A class for layout, such as `row`, is also on what holds the page's text. */
function areAlike(elements: Element[]): boolean {
  return !elements.some(
    (one) => one.querySelector('main, h1') ?? elements.some((other) => other !== one && one.contains(other)),
  );
}

function pathTo(element: Element): string | undefined {
  const root = element.getRootNode();
  try {
    return finder(element, {
      // Finder only queries its root, which a shadow root allows too.
      root: root as Element,
      idName: isLasting,
      className: isLasting,
      attr: (name, value) => ['role', ...NAMING_ATTRIBUTES].includes(name) && isLasting(value),
      timeoutMs: FINDER_PATIENCE_MS,
    });
  } catch {
    return undefined;
  }
}
