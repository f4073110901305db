import { HTML, MATHML, SVG } from '../namespaces.ts';
import { oneOf } from '../one-of.ts';

// What the HTML parser does to a tag because of the elements that are open around it:
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody

/** The open elements that a start tag may close. */
export type Ancestry = ReadonlySet<string>;

export const NO_ANCESTRY: Ancestry = new Set();

const PARAGRAPH_CLOSERS = `
  article, aside, footer, header, hgroup, main, nav, search, section, h1, h2, h3, h4, h5, h6,
  address, blockquote, center, div, figcaption, figure, hr, p, table,
  dd, dir, dl, dt, li, menu, ol, ul,
  details, dialog, fieldset, form, summary,
  listing, plaintext, pre, xmp`;
const SCOPE_ENDS =
  /^(applet|caption|table|td|th|marquee|object|select|template|mi|mo|mn|ms|mtext|annotation-xml|foreignObject|desc|title)$/;
const LINK_SCOPE_ENDS = /^(applet|caption|td|th|marquee|object|template)$/;
/** `<li><li>` is parsed as two siblings. The items nest only with one of these between them, as in `<li><ul><li>`. */
const ITEM_SCOPE_ENDS = oneOf(`
  article aside blockquote button caption center details dir dl fieldset figcaption figure footer form h[1-6]
  header hgroup main marquee menu nav ol pre section select summary table td th ul foreignObject
`);
const NEVER_IN_BODY = /^(html|head|body|frameset|frame|image|xmp|plaintext|listing|svg|math)$/;
const TABLE_PARENTS: Record<string, RegExp> = {
  caption: /^table$/,
  colgroup: /^table$/,
  thead: /^table$/,
  tbody: /^table$/,
  tfoot: /^table$/,
  col: /^colgroup$/,
  tr: /^t(head|body|foot)$/,
  td: /^tr$/,
  th: /^tr$/,
};
const IMPLIED_ENDS = /^(dd|dt|li|optgroup|option|p|rb|rp|rt|rtc)$/;
const WRITABLE_TAG = /^[a-z][^\s/>A-Z\0]*$/;
const CLOSES_ITS_OWN_KIND = /^(a|button|form|nobr|li|select)$/;

export function ancestryInside(element: Element, outside: Ancestry): Ancestry {
  const own = closableName(element);
  if (!own && outside.size === 0) return outside;
  const inside = new Set(outside.values().filter((open) => !shields(element, open)));
  return own ? inside.add(own) : inside;
}

/** An element's name in an ancestry, if a later start tag can close it. A `dt` closes as a `dd` does. */
function closableName({ localName: tag, namespaceURI }: Element): string | undefined {
  if (namespaceURI !== HTML) return undefined;
  if (tag === 'dt' || tag === 'dd') return 'dd';
  return CLOSES_ITS_OWN_KIND.test(tag) || /^(ruby|option|optgroup)$/.test(tag) ? tag : undefined;
}

/** Whether an element keeps the tags inside it from closing one that is open around it. */
function shields({ localName: tag, namespaceURI }: Element, open: string): boolean {
  if (open === 'form') return false;
  if (open === 'a') return namespaceURI === HTML && LINK_SCOPE_ENDS.test(tag);
  if (open === 'li' || open === 'dd') return ITEM_SCOPE_ENDS.test(tag);
  if (open === 'select' || namespaceURI !== HTML) return /^(td|th|caption|foreignObject)$/.test(tag);
  return /^(caption|table|td|th|marquee)$/.test(tag);
}

/** Whether the parser would drop this element's tag, or close or skip an element around it. */
export function isMisplaced(element: Element, ancestry: Ancestry): boolean {
  const { localName: tag, namespaceURI, parentElement } = element;
  if (namespaceURI === SVG) return false;
  if (namespaceURI === MATHML) return tag !== 'math' && (!parentElement || takesHtml(parentElement));
  if (namespaceURI !== HTML || NEVER_IN_BODY.test(tag) || !WRITABLE_TAG.test(tag)) return true;
  // The parser would keep a `text` or `view` outside a drawing, but DOMPurify would remove it with all that it holds.
  if (element instanceof HTMLUnknownElement && !tag.includes(':')) return true;
  const parent = parentElement?.namespaceURI === HTML ? parentElement.localName : '';
  if (Object.hasOwn(TABLE_PARENTS, tag)) return !TABLE_PARENTS[tag]?.test(parent);
  if (/^h[1-6]$/.test(tag)) return /^h[1-6]$/.test(parent);
  if (/^d[dt]$/.test(tag)) return ancestry.has('dd');
  if (/^r(b|p|t|tc)$/.test(tag))
    return ancestry.has('ruby') && IMPLIED_ENDS.test(parent) && !(parent === 'rtc' && /^r[pt]$/.test(tag));
  if (ancestry.has('select') && /^(input|textarea|keygen)$/.test(tag)) return true;
  if (/^(option|optgroup|hr)$/.test(tag)) {
    if (!ancestry.has('select')) return tag !== 'hr' && parent === 'option';
    return IMPLIED_ENDS.test(parent) && !(parent === 'optgroup' && tag === 'option');
  }
  return CLOSES_ITS_OWN_KIND.test(tag) && ancestry.has(tag);
}

/** Whether something in a paragraph would end it. */
export function closesParagraph(paragraph: Element): boolean {
  return [...paragraph.querySelectorAll(PARAGRAPH_CLOSERS)].some((block) => {
    if (block.localName === 'table' && paragraph.ownerDocument.compatMode === 'BackCompat') return false;
    let between = block.parentElement;
    // A button or a cell may yet lose its tag, so only a drawing or formula is sure to shield what it holds.
    while (between && between !== paragraph && (between.namespaceURI === HTML || !SCOPE_ENDS.test(between.localName)))
      between = between.parentElement;
    return between === paragraph;
  });
}

/** Whether tags inside this element are read as HTML. */
export function takesHtml(element: Element): boolean {
  const { namespaceURI, localName } = element;
  if (namespaceURI === SVG) return /^(foreignObject|desc|title)$/.test(localName);
  if (namespaceURI !== MATHML) return true;
  return (
    /^(mi|mo|mn|ms|mtext)$/.test(localName) ||
    (localName === 'annotation-xml' &&
      /^(text\/html|application\/xhtml\+xml)$/i.test(element.getAttribute('encoding') ?? ''))
  );
}
