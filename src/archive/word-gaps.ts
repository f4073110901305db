/** Tells where a style sheet parts two words that the markup runs together: `<b>Council</b><span>Signed</span>`. */

import { orNothing } from '../model/or-nothing.ts';

const OWN_BOX = /^(none|block|flex|grid|flow-root|list-item|table|inline-(block|flex|grid))/;
const BOXES_CHILDREN = /flex|grid/;

type IsBox = (element: Element) => boolean;

/** Whether an element that is in line by its tag stands in a box of its own. Sheets are read on the first call. */
export function boxFinder(page: Document): IsBox {
  let rules: CSSStyleRule[] | undefined;
  const hasDisplay = (element: Element | null, display: RegExp): boolean => {
    if (!(element instanceof HTMLElement)) return false;
    rules ??= [...page.querySelectorAll('style')].flatMap(({ sheet }) => displayRulesIn(sheet?.cssRules));
    const declared = element.style.display || rules.findLast((rule) => applies(rule, element))?.style.display;
    return display.test(declared ?? '');
  };
  // A drop capital, or a letter of an animated heading, is a box within its word.
  return (element) =>
    element.textContent.length > 1 &&
    (hasDisplay(element, OWN_BOX) || hasDisplay(element.parentElement, BOXES_CHILDREN));
}

function displayRulesIn(rules: Iterable<CSSRule> = []): CSSStyleRule[] {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSStyleRule) return rule.style.display ? [rule] : [];
    return rule instanceof CSSGroupingRule ? displayRulesIn(rule.cssRules) : [];
  });
}

function applies({ selectorText }: CSSStyleRule, element: Element): boolean {
  // A selector with a namespace prefix means something only in its sheet.
  return orNothing(() => element.matches(selectorText)) ?? false;
}

const ENDS_IN_WORD = /[\p{L}\p{N}]$/u;
const STARTS_IN_WORD = /^[\p{L}\p{N}]/u;

/** Whether there is a box's edge between two text nodes that follow each other, in the midst of what seems one word. */
export function isGapBetween(before: Text, after: Text, isBox: IsBox): boolean {
  if (!ENDS_IN_WORD.test(before.data.slice(-2)) || !STARTS_IN_WORD.test(after.data)) return false;
  return [...ancestorsWithout(before, after), ...ancestorsWithout(after, before)].some(isBox);
}

function ancestorsWithout(node: Node, other: Node): Element[] {
  const found = [];
  for (let parent = node.parentElement; parent && !parent.contains(other); parent = parent.parentElement)
    found.push(parent);
  return found;
}
