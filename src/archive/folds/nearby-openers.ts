import { HEADINGS } from '../../extract/article/prose.ts';
import { type Draft, rootOf, select } from '../draft.ts';
import type { Parts } from '../unseen/concealed-parts.ts';
import { hasWords } from '../unseen/concealment.ts';
import { type StyleProbe, targetOf } from '../unseen/style-probe.ts';
import { controlsIn, isClickable, ownSwitchOf, saysAct, saysOpen, takesSwitch } from './controls.ts';

/** How many boxes may lie around a part before its opener no longer stands by it. */
const MOST_WRAPPERS = 2;
/** A neighbour with more elements than this is a section of its own, and not a bar that holds an opener. */
const LARGEST_BAR = 16;
const NAMING_CONTROLS =
  'a:is([href^="#"], [href^=javascript], :not([href])), button, [role=button], :is(li, span):is([data-target], [data-tab])';
const NAMES_A_PART =
  /^data-(?!.*(clip|copy)).*(target|toggle|tab|modal|open|show|panel|pane|collapse|dialog|popup|note|href)/;

type Side = 'previousSibling' | 'nextSibling';
export type Pair = [opener: Element, part: Element];

/** Controls that name a part, by a link or by a data attribute. A footnote's mark may name a note in a hidden list. */
export function namingOpeners(parts: ReadonlySet<Element>, draft: Draft, probe: StyleProbe): Pair[] {
  const partAround = (element: Element | null): Element | undefined =>
    element === null || parts.has(element) ? (element ?? undefined) : partAround(element.parentElement);
  const candidates = parts.size > 0 ? select(draft, NAMING_CONTROLS) : [];
  return candidates.flatMap((control): Pair[] => {
    const named = targetOf(control) ?? namedByData(control);
    const around = named && partAround(named);
    const part = around && (around === named || (control.matches('a') && saysOpen(control))) ? around : undefined;
    const opens = part && !part.contains(control) && isClickable(control, probe) && takesSwitch(control);
    return opens ? [[control, part]] : [];
  });
}

function namedByData(control: Element): Element | undefined {
  for (const name of control.getAttributeNames()) {
    const value = NAMES_A_PART.test(name) && control.getAttribute(name)?.replace(/^[#.]/, '');
    if (!value) continue;
    const root = rootOf(control);
    const ofClass = name.endsWith('toggle') ? root.querySelectorAll(`.${CSS.escape(value)}`) : [];
    const named = root.getElementById(value) ?? (ofClass.length === 1 ? ofClass[0] : undefined);
    if (named) return named;
  }
  return undefined;
}

/**
 * Controls that stand by a part. Place alone is a guess, so the control must also say that it opens something, or be
 * all that the part's box holds besides it. Each opens one part, or one run of like parts; the one after it first.
 */
export function standingOpeners(
  parts: Element[],
  taken: ReadonlySet<Element>,
  concealed: Parts,
  probe: StyleProbe,
): Pair[] {
  const pairs = new Map<Element, Element>();
  const claims = new Map<Element, Element>();
  for (const side of ['previousSibling', 'nextSibling'] as const) {
    for (const part of parts.filter((one) => !pairs.has(one))) {
      const isFree = (control: Element): boolean => !taken.has(control) && areAlike(claims.get(control) ?? part, part);
      const opener = openersBeside(part, side, concealed, probe).find(isFree);
      if (!opener) continue;
      pairs.set(part, opener);
      claims.set(opener, part);
    }
  }
  return Array.from(pairs, ([part, opener]) => [opener, part]);
}

/** A spoiler that is blurred or blacked out opens by a click on itself. */
export function isOwnOpener(part: Element, { how }: { how: string }): boolean {
  return /blurred|inkless|camouflaged/.test(how) && isSpoiler(part);
}

export function isSpoiler(part: Element): boolean {
  return part.closest('[class*=spoil i], [aria-label*=spoil i], [data-spoiler]') !== null;
}

function openersBeside(part: Element, side: Side, concealed: Parts, probe: StyleProbe): Element[] {
  let at: Element | null = part;
  for (let depth = 0; at && depth <= MOST_WRAPPERS; depth++, at = at.parentElement) {
    const neighbour = shownBeside(at, side, concealed, probe);
    if (neighbour === undefined) continue;
    if (neighbour === 'text') return [];
    const isBefore = side === 'previousSibling';
    const controls = controlsIn(barAt(neighbour, isBefore), probe).filter(
      (control) => !control.contains(part) && !ownSwitchOf(control) && !leadsElsewhere(control, part),
    );
    const shown = controls.filter((control) => concealed.get(control)?.scope !== 'box' || controls.length === 1);
    const saying = (isBefore ? shown.toReversed() : shown).filter(saysOpen);
    // A spoiler or a footnote may have a bare label for its opener, which only the script knows to be one.
    const isLabel = isBefore && depth === 0 && takesSwitch(neighbour) && neighbour.childElementCount <= 2;
    const isNamedPair =
      isLabel &&
      !neighbour.querySelector('a') &&
      (isSpoiler(part) || neighbour.matches('sup')) &&
      neighbour.textContent.length < 80;
    const [only] = shown;
    const isPair =
      isBefore && depth <= 1 && only && shown.length === 1 && !saysAct(only) && formsPair(only, neighbour, at);
    return [...saying, isPair ? only : [], isNamedPair && shown.length === 0 ? neighbour : []].flat();
  }
  return [];
}

function leadsElsewhere(control: Element, part: Element): boolean {
  const target = targetOf(control);
  return target !== null && !part.contains(target) && !target.contains(part);
}

/** The nearest sibling that shows, past the parts that are like this one and past hidden controls such as "Less". */
function shownBeside(part: Element, side: Side, concealed: Parts, probe: StyleProbe): Element | 'text' | undefined {
  for (let node = part[side]; node; node = node[side]) {
    if (hasWords(node) && /[\p{L}\d]/u.test(node.data)) return 'text';
    if (!(node instanceof Element) || node.matches('br, hr, script, style, template, input[type=hidden]')) continue;
    if (isClickable(node, probe) && concealed.get(node)?.scope !== 'box') return node;
    const isFiller = node.childElementCount === 0 && !/[\p{L}\d]/u.test(node.textContent) && !node.matches('sup, img');
    const isPassed = concealed.get(node)?.scope === 'box' && (areAlike(node, part) || node.textContent.length < 20);
    if (!isFiller && !isPassed) return node;
  }
  return undefined;
}

/** A large neighbour counts only with its near end, as a paragraph that ends in "more". */
function barAt(neighbour: Element, isBefore: boolean): Element {
  const end = isBefore ? neighbour.lastElementChild : neighbour.firstElementChild;
  return end && neighbour.querySelectorAll('*').length > LARGEST_BAR ? barAt(end, isBefore) : neighbour;
}

/** Whether a control is a heading for the part after it, as in an accordion. */
function formsPair(control: Element, neighbour: Element, part: Element): boolean {
  const text = control.textContent.trim();
  if (text !== neighbour.textContent.trim() || control.matches('label, a[href^="#"]:not([href="#"])')) return false;
  const isRepeated = [neighbour.previousElementSibling?.previousElementSibling, part.nextElementSibling].some(
    (other) => other && areAlike(other, neighbour) && other.nextElementSibling?.localName === part.localName,
  );
  const isAlone = part.parentElement?.childElementCount === 2 && part.parentElement.localName !== 'body';
  return isAlone || (text !== '' && (isRepeated || neighbour.matches(`${HEADINGS}, dt`)));
}

export function areAlike(one: Element, other: Element): boolean {
  return (
    one.localName === other.localName &&
    one.parentNode === other.parentNode &&
    one.getAttribute('class') === other.getAttribute('class')
  );
}
