import { HEADINGS, isProse, lengthOf, PARAGRAPH, SENTENCE } from '../../extract/article/prose.ts';
import { type Draft, rootOf, select } from '../draft.ts';
import type { Parts } from '../unseen/concealed-parts.ts';
import { hasWords } from '../unseen/concealment.ts';
import { type StyleProbe, targetOf } from '../unseen/style-probe.ts';
import { controlsIn, isClickable, ownSwitchOf, saysAct, saysMore, saysOpen, takesSwitch } from './controls.ts';

/** How many boxes may lie around a part before its opener no longer stands by it. */
const MOST_WRAPPERS = 2;
/** A neighbour with more elements than this is a section of its own, and not a bar that holds an opener. */
const LARGEST_BAR = 16;
const MOST_PASSED = 3;
/** A longer label is a heading, and no action. */
const SHORTEST_QUESTION = 20;
const NAMED_AS_MESSAGE = /thank|success|error|toast|confirm/i;
const NAMING_CONTROLS =
  'a:is([href^="#"], [href^=javascript], :not([href])), button, [role=button], :is(li, span):is([data-target], [data-tab])';
const NAMES_A_PART =
  /^data-(?!.*(clip|copy)).*(target|toggle|tab|modal|open|show|panel|pane|collapse|dialog|popup|note|href)/;

type Side = 'previousSibling' | 'nextSibling';
type Run = [Element, ...Element[]];
export type Pair = [opener: Element, part: Element, ...likeParts: Element[]];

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
 * Controls that stand by a part. Place alone is a guess, so the control must also say that it opens something, be all
 * that the part's box holds besides it, or follow a text that the part goes on with. Each opens one run of like parts.
 */
export function standingOpeners(
  parts: Element[],
  taken: ReadonlySet<Element>,
  concealed: Parts,
  probe: StyleProbe,
): Pair[] {
  const pairs = new Map<Element, Pair>();
  let runs = runsOf(parts.filter((part) => !isMessage(part)));
  const pairOff = (side: Side, fits: (run: Run, opener: Element) => boolean = () => true): void => {
    runs = runs.filter((run) => {
      const openers = openersBeside(run, side, concealed, probe);
      const opener = openers.find((control) => !taken.has(control) && !pairs.has(control) && fits(run, control));
      if (opener) pairs.set(opener, [opener, ...run]);
      return !opener;
    });
  };
  // Between two parts, "Read more" opens the rest of the text before it. Any other control opens the part after it.
  pairOff('nextSibling', (run, opener) => saysMore(opener) && (endsSentence(run[0]) || goesOnWithText(run, concealed)));
  pairOff('previousSibling');
  pairOff('nextSibling');
  return [...pairs.values()];
}

/** What a script shows once something has been done, or keeps for itself. */
function isMessage(part: Element): boolean {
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

function runsOf(parts: Element[]): Run[] {
  const runByPart = new Map<Element | null, Run>();
  for (const part of parts) {
    const before = part.previousElementSibling;
    const run =
      before && areAlike(before, part) && !hasWords(part.previousSibling as Node) ? runByPart.get(before) : undefined;
    run?.push(part);
    runByPart.set(part, run ?? [part]);
  }
  return [...new Set(runByPart.values())];
}

/** A spoiler that is blurred or blacked out opens by a click on itself. */
export function isOwnOpener(part: Element, { how }: { how: string }): boolean {
  return /blurred|inkless|camouflaged/.test(how) && isSpoiler(part);
}

export function isSpoiler(part: Element): boolean {
  return part.closest('[class*=spoil i], [aria-label*=spoil i], [data-spoiler]') !== null;
}

function openersBeside(run: Run, side: Side, concealed: Parts, probe: StyleProbe): Element[] {
  const isBefore = side === 'previousSibling';
  const part = isBefore ? run[0] : (run.at(-1) as Element);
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
    if (!only) return [bareOpener(bar, run, isBefore && depth === 0, concealed) ?? []].flat();
    const isLone = !another && depth <= 1 && !saysAct(only) && only.textContent.trim() === bar.textContent.trim();
    const opens =
      isLone &&
      ((isBefore && formsPair(only, neighbour, at)) || (hasShortLabel(only) && goesOnWithText(run, concealed)));
    return opens ? [only] : [];
  }
  return [];
}

/** An opener that does not look like a control, or that is also a link to the whole text. */
function bareOpener(neighbour: Element, run: Run, isRightBefore: boolean, concealed: Parts): Element | undefined {
  const link = neighbour.matches('a') ? neighbour : neighbour.querySelector('a');
  if (link) return link.hasAttribute('onclick') && saysOpen(link) && goesOnWithText(run, concealed) ? link : undefined;
  const isLabel = takesSwitch(neighbour) && neighbour.childElementCount <= 2 && neighbour.textContent.length < 80;
  return isRightBefore && isLabel && (isSpoiler(run[0]) || neighbour.matches('sup')) ? neighbour : undefined;
}

function hasShortLabel(control: Element): boolean {
  const { length } = control.textContent.trim();
  return length > 0 && length <= 40;
}

/** Whether parts are running text that follows running text, in whatever language. A box that cuts its text off is both. */
function goesOnWithText(run: Run, concealed: Parts): boolean {
  const [first] = run;
  if (run.reduce((sum, part) => sum + lengthOf(part), 0) < 2 * PARAGRAPH || !isProse(first)) return false;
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
