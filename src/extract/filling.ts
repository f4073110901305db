/** Less text than this is a loading message or a request to turn scripts on. */
const HARDLY_ANY_TEXT = 200;
const LONGEST_WAITING_MESSAGE = 60;
/** What a site has around every page. Links count too, since a menu is not always declared as one. */
const SURROUNDINGS =
  'a[href], nav, aside, menu, select, [role=navigation], [role=banner], [role=contentinfo], :is(header, footer):not(article *, main *)';
const NEVER_READ = 'script, style, noscript, template, head';
const PICTURES = 'img, video, iframe, canvas, svg, object, embed';
const MOUNT_POINTS = '#root, #app, #__next, #__nuxt, #___gatsby, #svelte, app-root, main, [role=main]';
const BUSY = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])';
/** In English by its words, and in any language by a closing ellipsis. */
const WAITING_WORDS = /^(loading|please wait)\b|\p{L}\s?(…|\.{3})$/iu;

/** The questions about a page that are answered one way from its markup, and another way in a tab. */
export interface Sight {
  isShown(element: Element): boolean;
  isLarge(picture: Element): boolean;
  hasBackgroundImage(element: Element): boolean;
  shadowOf(element: Element): ShadowRoot | null;
}

/** Whether a page has content of its own, apart from the site's menus; and if not, the signs that it should have. */
export interface Filling {
  isFilled: boolean;
  saysWaiting: boolean;
  /** It shows nothing at all, or nothing in the place where scripts put the content. */
  isVacant: boolean;
}

export function isWaitingMessage(text: string): boolean {
  return text.length <= LONGEST_WAITING_MESSAGE && WAITING_WORDS.test(text);
}

export function fillingOf(page: Document, sight: Sight): Filling {
  let ownLength = 0;
  let shownPieces = 0;
  let saysWaiting = false;
  let hasVacantMount = false;

  function visit(node: Node, isOwn: boolean): void {
    if (node instanceof Text) {
      const text = node.data.replace(/\s+/g, ' ').trim();
      if (text) shownPieces++;
      if (isOwn) ownLength += text.length;
      saysWaiting ||= isOwn && isWaitingMessage(text);
    }
    if (!(node instanceof Element) || matches(node, NEVER_READ) || !sight.isShown(node)) return;
    const before = shownPieces;
    saysWaiting ||= matches(node, BUSY);
    if (matches(node, `${PICTURES}, input, textarea`) || sight.hasBackgroundImage(node)) shownPieces++;
    if (matches(node, PICTURES)) ownLength += sight.isLarge(node) ? HARDLY_ANY_TEXT : 0;
    else visitChildren(node, isOwn && !matches(node, SURROUNDINGS));
    hasVacantMount ||= shownPieces === before && matches(node, MOUNT_POINTS);
  }

  function visitChildren(parent: Element, isOwn: boolean): void {
    const children: NodeListOf<ChildNode> = Reflect.get(Node.prototype, 'childNodes', parent);
    for (const child of [...children, ...(sight.shadowOf(parent)?.childNodes ?? [])])
      if (ownLength < HARDLY_ANY_TEXT) visit(child, isOwn);
  }

  visit(page.documentElement, true);
  return { isFilled: ownLength >= HARDLY_ANY_TEXT, saysWaiting, isVacant: shownPieces === 0 || hasVacantMount };
}

/**
 * A form's control named `matches` would hide that method:
 * https://html.spec.whatwg.org/multipage/forms.html#dom-form-nameditem
 */
function matches(element: Element, selector: string): boolean {
  return Element.prototype.matches.call(element, selector);
}
