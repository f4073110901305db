import { oneOf } from '../../archive/one-of.ts';
import { BLOCKS } from '../../extract/article/prose.ts';

/** The tags that Markdown has one sign for. */
const KINDS = ['b, strong', 'i, em', 's, del, strike'];
const EMPHASIS = KINDS.join();
/** What is written with signs or a tag of its own. A parser sees punctuation at its edges. */
const MARKED_UP = `${EMPHASIS}, a, code, img, svg, mark, sub, sup, ruby, q, u, md-reference, md-formula, md-markup`;

/** Nothing is written for these, so they only hide what an emphasis stands next to. */
const UNMARKED = oneOf('span font small time abbr cite bdi label (?!md-).+-.+');

type Side = 'previousSibling' | 'nextSibling';

/**
 * Markdown's signs for emphasis count only in some surroundings: not in `**潮。**次`, nor next to another such sign.
 * Elsewhere the emphasis gets `data-as-tag`, and is written as HTML.
 */
export function plainEmphasis(page: Element): void {
  for (const element of page.querySelectorAll('*'))
    if (UNMARKED.test(element.localName)) element.replaceWith(...element.childNodes);
  for (const kind of KINDS) {
    for (const inner of page.querySelectorAll(`:is(${kind}) :is(${kind})`)) inner.replaceWith(...inner.childNodes);
    for (const element of page.querySelectorAll(kind)) joinWithPrevious(element, kind);
  }
  // Two spans of code would run their backticks together.
  for (const code of page.querySelectorAll('code')) joinWithPrevious(code, 'code');
  for (const element of [...page.querySelectorAll(EMPHASIS)].toReversed()) moveSpaceOut(element);
  page.normalize();
  for (const element of page.querySelectorAll(EMPHASIS))
    element.toggleAttribute(
      'data-as-tag',
      !takesSign(element, 'previousSibling') || !takesSign(element, 'nextSibling'),
    );
}

function joinWithPrevious(element: Element, kind: string): void {
  const previous = element.previousSibling;
  if (!(previous instanceof Element && previous.matches(kind))) return;
  previous.append(...element.childNodes);
  element.remove();
}

function moveSpaceOut(element: Element): void {
  element.normalize();
  const { firstChild: first, lastChild: last } = element;
  if (first instanceof Text && /^\s/.test(first.data)) {
    first.data = first.data.trimStart();
    element.before(' ');
  }
  if (last instanceof Text && /\s$/.test(last.data)) {
    last.data = last.data.trimEnd();
    element.after(' ');
  }
}

function takesSign(element: Element, side: Side): boolean {
  const outside = element[side];
  const inside = side === 'previousSibling' ? element.firstChild : element.lastChild;
  const edgeOf = (text: Text, isEnd: boolean): string => Array.from(text.data).at(isEnd ? -1 : 0) ?? '';
  if (inside instanceof Element && !inside.matches(MARKED_UP)) return false;
  if (!outside) return element.parentElement?.matches(`${BLOCKS}, ${EMPHASIS}, a, body, md-note`) ?? true;
  if (!(outside instanceof Text)) return outside instanceof Element && outside.matches(`${BLOCKS}, br, md-reference`);
  const next = edgeOf(outside, side === 'previousSibling');
  if (/\s/.test(next)) return true;
  if (element.parentElement?.closest(EMPHASIS)) return false;
  return (
    /\p{P}/u.test(next) || (inside instanceof Text && /[\p{L}\p{N}]/u.test(edgeOf(inside, side === 'nextSibling')))
  );
}
