/** Opens the parts of a copy that hide a match. */
import { holdersOf, unfoldAround } from '../../../src/ui/marks/unfold.ts';

/** Each beats one way of hiding a part. */
const UNHIDING = {
  visibility: 'visible',
  'content-visibility': 'visible',
  opacity: '1',
  height: 'auto',
  'max-height': 'none',
  'max-width': 'none',
  overflow: 'visible',
  transition: 'none',
};
/** Each trial lays the copy out. */
const OWN_SWITCHES_TRIED = 12;

/**
 * Uses the copy's own controls where it can, so that a tab looks chosen and the reader can close it again. What none
 * opens, such as a menu that needs the pointer, is shown until the returned function is called.
 */
export function openFolds(range: Range): () => void {
  unfoldAround(range.startContainer);
  const holders = holdersOf(range.startContainer);
  const undoings: (() => void)[] = [];
  // From the outside in, since a fold may lie in another.
  for (let place = holders.length - 1; place >= 0; place--) {
    const hides = (): boolean => hidingPlaces(range, holders).includes(place);
    if (!hides() || switchesFor(holders, place).some((input) => trySwitch(input, hides))) continue;
    undoings.push(unhide(holders[place] as HTMLElement));
  }
  return () => undoings.forEach((undo) => undo());
}

export function isFolded(range: Range): boolean {
  const holders = holdersOf(range.startContainer);
  const isInClosedDetails = holders.some(
    (holder, place) => holder.matches('details:not([open])') && !holders[place - 1]?.matches('summary'),
  );
  return isInClosedDetails || hidingPlaces(range, holders).length > 0;
}

/** The places, among a range's holders, of those that hide it. */
function hidingPlaces(range: Range, holders: Element[]): number[] {
  const places: number[] = [];
  // What has to show: the range, and further out the box that it is cut off or scrolled in.
  let box: DOMRect | undefined = range.getClientRects()[0];
  let isInvisible = true;
  for (const [place, holder] of holders.entries()) {
    const style = getComputedStyle(holder);
    // Visibility is inherited, and an inner element may set it back.
    isInvisible &&= style.visibility !== 'visible';
    const isGone = style.display === 'none' || style.opacity === '0' || style.contentVisibility === 'hidden';
    const isCutOff = box !== undefined && cutsOff(holder, style, box);
    if (isGone || isInvisible || isCutOff) places.push(place);
    const scrolls = holder.matches('iframe') || /auto|scroll/.test(style.overflow);
    if (isCutOff || scrolls) box &&= holder.getBoundingClientRect();
    if (style.position === 'fixed') box = undefined;
  }
  return places;
}

function cutsOff(holder: Element, { overflowX, overflowY }: CSSStyleDeclaration, box: DOMRect): boolean {
  // The overflow of the first two belongs to the window.
  if (holder.matches('html, body, iframe')) return false;
  const { left, right, top, bottom } = holder.getBoundingClientRect();
  const isOutside = (overflow: string, middle: number, start: number, end: number): boolean =>
    /hidden|clip/.test(overflow) && (end - start <= 1 || middle < start || middle > end);
  return (
    isOutside(overflowX, box.x + box.width / 2, left, right) ||
    isOutside(overflowY, box.y + box.height / 2, top, bottom)
  );
}

/** The switches whose rules name one of the holders, then the page's own check boxes and radio buttons before it. */
function switchesFor(holders: Element[], place: number): HTMLInputElement[] {
  const hider = holders[place] as Element;
  const root = hider.getRootNode() as Document | ShadowRoot;
  const inputs = [...root.querySelectorAll<HTMLInputElement>('input:is([type=checkbox], [type=radio])')];
  const panels = holders.flatMap((holder) => holder.getAttribute('data-sp-panel')?.split(' ') ?? []);
  const selectors = [...root.styleSheets]
    .flatMap(selectorsIn)
    .filter((selector) => panels.some((panel) => selector.includes(`[data-sp-panel~="${panel}"]`)));
  const named = inputs.filter(({ id }) => selectors.some((selector) => selector.includes(`#${CSS.escape(id)}:`)));
  const before = inputs.filter(
    (input) =>
      !input.hasAttribute('data-sp-switch') && hider.compareDocumentPosition(input) & Node.DOCUMENT_POSITION_PRECEDING,
  );
  return [...named, ...before.slice(-OWN_SWITCHES_TRIED).reverse()];
}

function selectorsIn(parent: CSSStyleSheet | CSSRule): string[] {
  if ('selectorText' in parent) return [String(parent.selectorText)];
  return 'cssRules' in parent ? [...parent.cssRules].flatMap(selectorsIn) : [];
}

/** Flips a switch, and flips it back unless that has helped. */
function trySwitch(input: HTMLInputElement, hides: () => boolean): boolean {
  const root = input.getRootNode() as Document | ShadowRoot;
  const wereOn = [...root.querySelectorAll<HTMLInputElement>('input:checked')];
  const finishTransitions = (): void => {
    for (const animation of root.getAnimations()) if ('transitionProperty' in animation) animation.finish();
  };
  input.checked = input.type === 'radio' || !input.checked;
  finishTransitions();
  if (!hides()) return true;
  input.checked = false;
  for (const other of wereOn) other.checked = true;
  finishTransitions();
  return false;
}

function unhide(element: HTMLElement): () => void {
  if (element.matches('[popover]:not(:popover-open)')) {
    element.showPopover();
    return () => void (element.isConnected && element.togglePopover(false));
  }
  const { cssText } = element.style;
  const isUndisplayed = (): boolean => getComputedStyle(element).display === 'none';
  // The first gives a table's row its own kind of box again.
  for (const display of ['revert', 'block'])
    if (isUndisplayed()) element.style.setProperty('display', display, 'important');
  for (const [name, value] of Object.entries(UNHIDING)) element.style.setProperty(name, value, 'important');
  return () => (element.style.cssText = cssText);
}
