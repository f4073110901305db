import { lengthOf } from '../article/prose.ts';
import { collapseSpace } from '../text.ts';

/** With more text than this a page is no notice, and is read no further. */
export const LONGEST_TEASER = 2500;
/** The same with its surroundings, in case one of them is misnamed and holds the content. */
const LONGEST_WITH_SURROUNDINGS = 8000;
const MOST_ELEMENTS = 4000;

const UNREAD = 'script, style, template, noscript, svg, select, textarea';
const HIDDEN = '[hidden], dialog:not([open]), [style*="display:none" i], [style*="display: none" i]';
const LANDMARKS =
  'nav, aside, [role=navigation], [role=banner], [role=contentinfo], :is(header, footer):not(article *, main *)';
const NAMED_SURROUNDINGS =
  /(^|\s)((site|page|main|top|global)[-_]?)?(nav|navbar|menu|header|masthead|topbar|footer|sidebar|comments(-area)?|respond|modal|offcanvas|drawer|related)(\s|$)|cookie|consent|onetrust/i;
const CONTENT = 'main, article, [role=main]';
const BREAKS = /^(br|p|div|li|dd|dt|td|th|h[1-6]|section|form|label|button|center|pre|figcaption)$/;
const PICTURES = /^(img|canvas|video|iframe|frame|object|embed)$/;
const TYPED_FIELDS = 'textarea, input:is(:not([type]), [type=text], [type=email], [type=tel], [type=password])';

/** What a short page shows of its own, apart from the site's header, menus, side bars and comments. */
export interface Outline {
  document: Document;
  isShown: (element: Element) => boolean;
  /** Its paragraphs, without their links. */
  lines: string[];
  /** The first heading, or else the first line. */
  headline: string;
  /** Of the lines, in Latin letters. Infinite for a page that is too long to be a notice, whose outline is partial. */
  length: number;
  elements: Element[];
  /** Those from the first heading on. What comes before it may be a header that is not marked as one. */
  body: Element[];
  pictures: number;
  fields: Element[];
}

/** `isConcealed` tells what a tab did not show. Markup alone tells only a part of that. */
export function outlineOf(document: Document, isConcealed: (element: Element) => boolean = () => false): Outline {
  const isHidden = (element: Element): boolean => isConcealed(element) || element.matches(HIDDEN);
  const isShown = (element: Element | null): boolean =>
    !element || element === document.body || (!isHidden(element) && isShown(element.parentElement));
  const elements: Element[] = [];
  let [text, ownLength, wholeLength, visited] = ['', 0, 0, 0];
  const isLong = (): boolean =>
    ownLength > LONGEST_TEASER || wholeLength > LONGEST_WITH_SURROUNDINGS || visited > MOST_ELEMENTS;

  function read(parent: ParentNode, isOwn: boolean, isLink: boolean): void {
    for (let node = parent.firstChild; node && !isLong(); node = node.nextSibling) {
      if (node instanceof Element) readElement(node, isOwn, isLink);
      if (!(node instanceof Text) || isLink) continue;
      // One text may have megabytes.
      const length = node.length > 10 * LONGEST_WITH_SURROUNDINGS ? Infinity : lengthOf(node);
      wholeLength += length;
      if (!isOwn) continue;
      ownLength += length;
      if (!isLong()) text += node.data.replaceAll('\n', ' ');
    }
  }

  function readElement(element: Element, isInOwn: boolean, isInLink: boolean): void {
    visited++;
    if (isHidden(element)) return;
    const isOwn = isInOwn && !isSurrounding(element);
    if (isOwn) elements.push(element);
    if (element.matches(UNREAD)) return;
    const lineBreak = BREAKS.test(element.localName) ? '\n' : '';
    text += lineBreak;
    for (const root of [element.shadowRoot, element])
      if (root) read(root, isOwn, isInLink || element.matches('a[href]'));
    text += lineBreak;
  }

  read(document.body, true, false);
  const lines = text.split('\n').map(collapseSpace).filter(Boolean);
  const heading = ['h1', 'h2'].flatMap((tag) => elements.filter(({ localName }) => localName === tag))[0];
  return {
    document,
    isShown,
    lines,
    headline: collapseSpace(heading?.textContent ?? '') || (lines[0] ?? ''),
    length: isLong() ? Infinity : ownLength,
    elements,
    body: elements.slice(heading ? elements.indexOf(heading) : 0),
    pictures: elements.filter(({ localName }) => PICTURES.test(localName)).length,
    fields: elements.filter((element) => element.matches(TYPED_FIELDS)),
  };
}

function isSurrounding(element: Element): boolean {
  const names = `${element.getAttribute('id') ?? ''} ${element.getAttribute('class') ?? ''}`;
  if (element.matches(LANDMARKS)) return true;
  return NAMED_SURROUNDINGS.test(names) && !element.matches(CONTENT) && !element.querySelector(`${CONTENT}, h1`);
}
