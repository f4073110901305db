import type { Concealed } from '../../model/archive/snapshot.ts';
import { type Draft, rootOf, select } from '../draft.ts';
import { drawnAround } from '../drawn-parent.ts';
import { idUsedBy } from '../images/drop-unused-symbols.ts';
import { isOutOfFlow } from './concealment.ts';
import type { StyleProbe } from './style-probe.ts';

const MOST_LAYERS = 6;
const REFERENCES = ['aria-labelledby', 'aria-describedby'];
const NAMED_FOR_SCREEN_READERS = /sr-only|sr_only|screen-?_?reader|visually-?_?hidden|a11y|assistive/i;
/** A screen reader calls these by their text. */
const NAMED_BY_TEXT =
  'a, button, label, legend, caption, th, summary, h1, h2, h3, h4, h5, h6, [role=button], [role=img]';

/** Whether a concealed element is there for screen readers, in the place of something that shows. A selection keeps only formulas and text over pictures. */
export function isTextAlternative(
  element: Element,
  { how }: Concealed,
  probe: StyleProbe,
  isSelection: boolean,
): boolean {
  const standsForSibling = [element.previousElementSibling, element.nextElementSibling].some(
    (sibling) => sibling?.getAttribute('aria-hidden') === 'true',
  );
  const holdsFormula = element.localName === 'math' || element.firstElementChild?.localName === 'math';
  // The formats that reflow write a formula from its MathML, however the page hid that.
  if (standsForSibling && holdsFormula) return true;
  if (how === 'inkless' && liesOverPicture(element, probe)) return true;
  if (
    isSelection ||
    !/^(shrunk|flat|off-page|inkless|faded)$/.test(how) ||
    element.closest('[aria-hidden=true], [inert]')
  )
    return false;
  if (NAMED_FOR_SCREEN_READERS.test(element.getAttribute('class') ?? '')) return true;
  const style = probe.styleOf(element);
  const isOnePixel =
    (style.width === '1px' && style.height === '1px') || style.getPropertyValue('clip').startsWith('rect');
  if (isOutOfFlow(style) && isOnePixel) return true;
  if (element.childElementCount > 1) return false;
  if (how === 'faded') return standsForSibling && isOutOfFlow(style);
  return standsForSibling || element.closest(NAMED_BY_TEXT) !== null;
}

/** A PDF viewer or a scan lays clear text over the picture of each page, to be selected and searched. */
function liesOverPicture(element: Element, probe: StyleProbe): boolean {
  const around = drawnAround(element).slice(0, MOST_LAYERS);
  const isPicture = (box: Element | null): boolean =>
    box !== null && (box.matches('canvas, img') || isPicture(box.firstElementChild));
  const isPlaced = around.slice(0, 2).some((one) => probe.styleOf(one).position === 'absolute');
  return isPlaced && around.slice(1).some((box) => isPicture(box.firstElementChild));
}

/** The elements that name or describe one that stays, or that a drawing which stays repeats. */
export function referredToIn(draft: Draft, stays: (element: Element) => boolean): Element[] {
  const idsOf = (element: Element): string[] =>
    element.localName === 'use'
      ? [idUsedBy(element) ?? '']
      : REFERENCES.flatMap((name) => element.getAttribute(name)?.split(/\s+/) ?? []);
  return select(draft, `use, ${REFERENCES.map((name) => `[${name}]`).join()}`)
    .filter(stays)
    .flatMap((element) => idsOf(element).flatMap((id) => rootOf(element).getElementById(id) ?? []));
}
