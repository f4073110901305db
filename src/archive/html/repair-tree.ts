import { HTML, SVG } from '../namespaces.ts';
import type { Pass } from '../pass.ts';
import { flattenBelow } from './flatten.ts';
import { type Ancestry, ancestryInside, closesParagraph, isMisplaced, NO_ANCESTRY, takesHtml } from './parser-rules.ts';
import { repairTable } from './repair-table.ts';
import { VOID_TAGS } from './serialise.ts';
import { standIn } from './stand-in.ts';
import { oneOf } from '../one-of.ts';

/** Chromium's parser stops nesting at 512. */
const DEEPEST = 500;
/** Where there are more levels, this many of the innermost stay whole. */
const INNERMOST = 100;
const HEAD_CONTENT = 'title, meta, link, style, template';

/**
 * Scripts build trees that the parser would take apart: a div in a paragraph, a link in a link, rows with no body. An
 * element that cannot be written where it stands gets a tag that the parser has no rules for, and keeps its appearance.
 */
export const repairTree: Pass = (draft, { report }) => {
  const { documentElement: root, head, body } = draft.document;
  for (const child of Array.from(head.childNodes))
    if (!(child instanceof HTMLElement && child.matches(HEAD_CONTENT))) child.remove();
  for (const child of Array.from(root.childNodes))
    if (child !== head && child !== body && (child instanceof Element || child.textContent?.trim())) body.append(child);
  root.replaceChildren(head, body);

  function repair(original: Element, ancestry: Ancestry, depth: number): void {
    if (!isDrawnWhereItIs(original)) return original.remove();
    let element = isMisplaced(original, ancestry) ? standIn(original, draft) : original;
    const isHtml = element.namespaceURI === HTML;
    if (isHtml && element.localName === 'table') element = repairTable(element, draft);
    if (isHtml && element.localName === 'p' && element.firstElementChild && closesParagraph(element))
      element = standIn(element, draft);
    if (!element.firstChild && !element.shadowRoot) return;
    if (isHtml && (VOID_TAGS.test(element.localName) || /^(iframe|template)$/.test(element.localName)))
      return element.replaceChildren();
    if (isHtml && /^(textarea|title)$/.test(element.localName)) return element.replaceChildren(element.textContent);
    if (depth === DEEPEST - INNERMOST && flattenBelow(element, INNERMOST, draft))
      report({ subject: 'content', reason: 'too-deep', weight: 'lost' });
    if (element.shadowRoot) repairChildren(element.shadowRoot, NO_ANCESTRY, depth + 1);
    if (element.firstElementChild) repairChildren(element, ancestryInside(element, ancestry), depth);
  }

  function repairChildren(parent: ParentNode, ancestry: Ancestry, depth: number): void {
    for (let child = parent.firstElementChild, next; child; child = next) {
      next = child.nextElementSibling;
      repair(child, ancestry, depth + 1);
    }
  }

  for (const child of head.children) if (child.localName === 'title') child.replaceChildren(child.textContent);
  if (body.shadowRoot) repairChildren(body.shadowRoot, NO_ANCESTRY, 3);
  repairChildren(body, NO_ANCESTRY, 2);
};

/** HTML in a drawing, or a shape outside one, does not show. Written out, it would end the drawing or turn into HTML. */
function isDrawnWhereItIs(element: Element): boolean {
  const { namespaceURI, localName, parentElement: parent } = element;
  if (!parent || takesHtml(parent)) return namespaceURI !== SVG || localName === 'svg';
  // An element that SVG does not define.
  if (element.constructor === SVGElement) return false;
  const isSvgInFormula = localName === 'svg' && parent.localName === 'annotation-xml';
  return (
    (namespaceURI === parent.namespaceURI &&
      !LEAVES_FOREIGN_CONTENT.test(localName) &&
      /^[a-z][\w.-]*$/i.test(localName)) ||
    isSvgInFormula
  );
}

/** Tags that end an open `svg` or `math`: https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign */
const LEAVES_FOREIGN_CONTENT = oneOf(
  `
  b big blockquote body br center code dd div dl dt em embed font h[1-6] head hr i img li listing menu meta
  nobr ol p pre ruby s small span strong strike sub sup table tt u ul var
`,
  'i',
);
