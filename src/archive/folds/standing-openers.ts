import { HEADINGS, isProse, lengthOf, PARAGRAPH, SENTENCE } from '../../extract/article/prose.ts';
import type { Concealed } from '../../model/archive/snapshot.ts';
import type { Parts } from '../unseen/concealed-parts.ts';
import { hasWords } from '../unseen/concealment.ts';
import { type StyleProbe, targetOf } from '../unseen/style-probe.ts';
import { controlsIn, isClickable, ownSwitchOf, saysAct, saysMore, saysOpen, takesSwitch } from './controls.ts';
import type { Pair } from './folds.ts';

/** How many boxes may lie around a part before its opener no longer stands by it. */
const MOST_WRAPPERS = 2;
/** A neighbour with more elements than this is a section of its own, and not a bar that holds an opener. */
const LARGEST_BAR = 16;
const MOST_PASSED = 3;
/** A longer label is a heading, and no action. */
const SHORTEST_QUESTION = 20;
const NAMED_AS_MESSAGE = /thank|success|error|toast|confirm/i;
type Side = 'previousSibling' | 'nextSibling';
/** Neighbouring like parts, such as the hidden paragraphs that one "Read more" opens. */
type Group = [Element, ...Element[]];
/**
 * Controls that stand by a part. Place alone is a guess, so the control must also say that it opens something, be all
 * that the part's box holds besides it, or follow a text that the part goes on with. Each opens one group of like parts.
 */
export function standingOpeners(
  parts: Element[],
  taken: ReadonlySet<Element>,
  concealed: Parts,
  probe: StyleProbe,
): Pair[] {
  const pairs = new Map<Element, Pair>();
  let groups = groupsOf(parts.filter((part) => !isMessage(part)));
  const pairOff = (side: Side, fits: (group: Group, opener: Element) => boolean = () => true): void => {
    groups = groups.filter((group) => {
      const openers = openersBeside(group, side, concealed, probe);
      const free = openers.filter((control) => !taken.has(control) && !pairs.has(control) && fits(group, control));
      const [nearest] = free;
      if (!nearest) return true;
      // As many openers as parts open one each, in order.
      if (free.length !== group.length) pairs.set(nearest, [nearest, ...group]);
      else
        for (const [place, one] of (side === 'previousSibling' ? free.toReversed() : free).entries())
          pairs.set(one, [one, group[place] as Element]);
      return false;
    });
  };
  // Between two parts, "Read more" opens the rest of the text before it. Any other control opens the part after it.
  pairOff('nextSibling', (group, one) => saysMore(one) && (endsSentence(group[0]) || goesOnWithText(group, concealed)));
  pairOff('previousSibling');
  pairOff('nextSibling');
  return [...pairs.values()];
}

/** What a script shows once something has been done, or keeps for itself. */
export function isMessage(part: Element): boolean {
  const isNamed =
    part.matches('[role=alert], [role=status]') || NAMED_AS_MESSAGE.test(`${part.id} ${part.getAttribute('class')}`);
  return isNamed || /^\s*(\{\s*"|\[\s*\{)/.test(part.textContent);
}

/** Whether words run on into a part, perhaps past an ellipsis. */
function endsSentence({ previousSibling: before }: Element): boolean {
  const words =
    before instanceof Element && before.textContent.length <= 3 && !before.matches('sup, a, button')
      ? before.previousSibling
      : before;
  return words !== null && hasWords(words);
}

function groupsOf(parts: Element[]): Group[] {
  const groupByPart = new Map<Element | null, Group>();
  for (const part of parts) {
    const before = part.previousElementSibling;
    const group =
      before && areAlike(before, part) && !hasWords(part.previousSibling as Node) ? groupByPart.get(before) : undefined;
    group?.push(part);
    groupByPart.set(part, group ?? [part]);
  }
  return [...new Set(groupByPart.values())];
}

/** A spoiler that is blurred or blacked out opens by a click on itself, or on the box that holds only it. */
export function ownOpenerOf(part: Element, { how }: Concealed, probe: StyleProbe): Element | undefined {
  if (!/blurred|inkless|camouflaged|invisible/.test(how)) return undefined;
  const { parentElement: box } = part;
  const isBare = (one: Element): boolean => !one.matches('a, button, label') && isClickable(one, probe);
  if (how !== 'invisible' && (isSpoiler(part) || isBare(part))) return part;
  return box?.childNodes.length === 1 && (isSpoiler(part) || isBare(box)) ? box : undefined;
}

export function isSpoiler(part: Element): boolean {
  return part.closest('[class*=spoil i], [aria-label*=spoil i], [data-spoiler]') !== null;
}

function openersBeside(group: Group, side: Side, concealed: Parts, probe: StyleProbe): Element[] {
  const isBefore = side === 'previousSibling';
  const part = isBefore ? group[0] : (group.at(-1) as Element);
  let at: Element | null = part;
  for (let depth = 0; at && depth <= MOST_WRAPPERS; depth++, at = at.parentElement) {
    const neighbour = shownBeside(at, side, concealed, probe);
    if (neighbour === undefined) continue;
    if (neighbour === 'text') return [];
    const bar = barAt(neighbour, isBefore);
    const controls = controlsIn(bar, probe).filter(
      (control) => !control.contains(part) && !ownSwitchOf(control) && !leadsElsewhere(control, part),
    );
    const shown = controls.filter((control) => concealed.get(control)?.scope !== 'box' || controls.length === 1);
    const saying = (isBefore ? shown.toReversed() : shown).filter(saysOpen);
    if (saying.length > 0) return saying;
    const [only, another] = shown;
    if (!only) return [bareOpener(bar, group, isBefore && depth === 0, concealed) ?? []].flat();
    const isLone = !another && depth <= 1 && !saysAct(only) && only.textContent.trim() === bar.textContent.trim();
    const opens =
      isLone &&
      ((isBefore && formsPair(only, neighbour, at)) || (hasShortLabel(only) && goesOnWithText(group, concealed)));
    return opens ? [only] : [];
  }
  return [];
}

/** An opener that does not look like a control, or that is also a link to the whole text. */
function bareOpener(neighbour: Element, group: Group, isRightBefore: boolean, concealed: Parts): Element | undefined {
  const link = neighbour.matches('a') ? neighbour : neighbour.querySelector('a');
  if (link)
    return link.hasAttribute('onclick') && saysOpen(link) && goesOnWithText(group, concealed) ? link : undefined;
  const isLabel = takesSwitch(neighbour) && neighbour.childElementCount <= 2 && neighbour.textContent.length < 80;
  return isRightBefore && isLabel && (isSpoiler(group[0]) || neighbour.matches('sup')) ? neighbour : undefined;
}

function hasShortLabel(control: Element): boolean {
  const { length } = control.textContent.trim();
  return length > 0 && length <= 40;
}

/** Whether parts are running text that follows running text, in whatever language. A box that cuts its text off is both. */
function goesOnWithText(group: Group, concealed: Parts): boolean {
  const [first] = group;
  if (group.reduce((sum, part) => sum + lengthOf(part), 0) < 2 * PARAGRAPH || !isProse(first)) return false;
  const before = [
    first.previousElementSibling,
    first.previousElementSibling?.previousElementSibling,
    first.previousSibling,
  ];
  return (
    !concealed.has(first) ||
    before.some((node) => node && !concealed.has(node as Element) && lengthOf(node) >= SENTENCE)
  );
}

function leadsElsewhere(control: Element, part: Element): boolean {
  const target = targetOf(control);
  return target !== null && !part.contains(target) && !target.contains(part);
}

/** The nearest sibling that shows, past fillers such as an ellipsis and past hidden controls such as "Less". */
function shownBeside(part: Element, side: Side, concealed: Parts, probe: StyleProbe): Element | 'text' | undefined {
  let passed = 0;
  for (let node = part[side]; node; node = node[side]) {
    if (hasWords(node) && /[\p{L}\d]/u.test(node.data)) return 'text';
    if (!(node instanceof Element) || node.matches('br, hr, script, style, template, input[type=hidden]')) continue;
    const isConcealed = concealed.get(node)?.scope === 'box';
    const isFiller = node.childElementCount === 0 && !/[\p{L}\d]/u.test(node.textContent) && !node.matches('sup, img');
    const isPassed = isConcealed ? node.textContent.length < 20 : isFiller && !isClickable(node, probe);
    if (!isPassed || ++passed > MOST_PASSED) return node;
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
  if (control.matches('label, a[href^="#"]:not([href="#"])')) return false;
  const isRepeated = [neighbour.previousElementSibling?.previousElementSibling, part.nextElementSibling].some(
    (other) => other && areAlike(other, neighbour) && other.nextElementSibling?.localName === part.localName,
  );
  // A few words beside a button are more likely its outcome, such as "Your card is frozen".
  const isPanel =
    lengthOf(part) >= SENTENCE ||
    lengthOf(control) >= SHORTEST_QUESTION ||
    control.matches(`${HEADINGS}, :has(${HEADINGS})`) ||
    part.querySelectorAll('li, a, p, img').length > 1;
  const isAlone = isPanel && part.parentElement?.childElementCount === 2 && part.parentElement.localName !== 'body';
  return isAlone || (text !== '' && (isRepeated || neighbour.matches(`${HEADINGS}, dt`)));
}

function areAlike(one: Element, other: Element): boolean {
  return (
    one.localName === other.localName &&
    one.parentNode === other.parentNode &&
    one.getAttribute('class') === other.getAttribute('class')
  );
}
