import { type Draft, rootOf, select } from '../draft.ts';
import { idUsedBy } from '../images/drop-unused-symbols.ts';
import type { Concealed } from './concealed-parts.ts';
import { isOutOfFlow } from './concealment.ts';
import type { StyleProbe } from './style-probe.ts';

const REFERENCES = ['aria-labelledby', 'aria-describedby'];
const NAMED_FOR_SCREEN_READERS = /sr-only|sr_only|screen-?_?reader|visually-?_?hidden|a11y|assistive/i;
/** A screen reader calls these by their text. */
const NAMED_BY_TEXT =
  'a, button, label, legend, caption, th, summary, h1, h2, h3, h4, h5, h6, [role=button], [role=img]';

/** Whether a concealed element is there for screen readers, in the place of something that shows. */
export function isTextAlternative(
  element: Element,
  { how }: Concealed,
  probe: StyleProbe,
  onlyFormulas: boolean,
): boolean {
  const standsForSibling = [element.previousElementSibling, element.nextElementSibling].some(
    (sibling) => sibling?.getAttribute('aria-hidden') === 'true',
  );
  const holdsFormula = element.localName === 'math' || element.firstElementChild?.localName === 'math';
  // The formats that reflow write a formula from its MathML, however the page hid that.
  if (standsForSibling && holdsFormula) return true;
  if (
    onlyFormulas ||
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
