import { collapseSpace } from '../../extract/text.ts';
import { drawnParent } from '../drawn-parent.ts';
import type { StyleProbe } from '../unseen/style-probe.ts';
import { ACTS, ARROWS, CLOSES, FOOTNOTE_REFERENCE, MORE, NAMED_AS_OPENER, OPENS } from './control-wording.ts';

const CLICKABLE = 'button, a, label, input[type=button], [role=button], [role=tab], [onclick], [tabindex="0"]';
const TAKEN_BY_SCRIPT =
  '[role=tab], :is([data-toggle], [data-bs-toggle]):not([data-toggle=dropdown], [data-bs-toggle=dropdown])[href*="#"]';
const OWN_CONTROLS = 'a[href], button, input, select, textarea, [data-sp-for]';
/** In characters. A control says less than this about itself. */
const LONGEST_LABEL = 160;

export function isClickable(element: Element, probe: StyleProbe): boolean {
  // The page may be a copy, with switches of ours.
  if (element.matches('[data-sp-switch], [data-sp-for]')) return false;
  if (element.matches(CLICKABLE)) return true;
  const parent = drawnParent(element);
  return probe.styleOf(element).cursor === 'pointer' && !(parent && probe.styleOf(parent).cursor === 'pointer');
}

/** A link to another page is worth more than a menu, unless its markup says that a script takes the click. */
export function leadsAway(element: Element): boolean {
  const link = element.closest('a[href]');
  return (
    link !== null && /^(?!#|javascript:|$)/i.test(link.getAttribute('href') ?? '') && !link.matches(TAKEN_BY_SCRIPT)
  );
}

/** Whether a switch over an element takes nothing from a reader. */
export function takesSwitch(element: Element): boolean {
  return (
    !leadsAway(element) &&
    !element.querySelector(OWN_CONTROLS) &&
    !element.matches('summary, summary *, table, thead, tbody, tr')
  );
}

/** The outermost controls at or in an element, in order. */
export function controlsIn(element: Element, probe: StyleProbe): Element[] {
  if (takesSwitch(element) && isClickable(element, probe)) return [element];
  return element.matches('a, svg') ? [] : [...element.children].flatMap((child) => controlsIn(child, probe));
}

/** The checkbox or radio button that a label works, which may be all that a page without scripts needs. */
export function ownSwitchOf(control: Element): Element | undefined {
  const input = control instanceof HTMLLabelElement ? control.control : null;
  return input?.matches('[type=checkbox i], [type=radio i]') ? input : undefined;
}

export function saysOpen(control: Element): boolean {
  const labels = labelsOf(control);
  const isFootnote =
    FOOTNOTE_REFERENCE.test(labels[0] ?? '') &&
    control.matches('sup, sup *, :has(sup), p > button, [class*=note i], [class*=ref i]');
  return (
    isFootnote ||
    labels.some((label) => OPENS.test(label)) ||
    (NAMED_AS_OPENER.test(namesOf(control)) && !saysAct(control))
  );
}

export function saysMore(control: Element): boolean {
  return labelsOf(control).some((label) => MORE.test(label));
}

export function saysAct(control: Element): boolean {
  const submits = control.matches('form button:not([type=button])');
  return (
    submits ||
    /copy|clip|theme/i.test(namesOf(control)) ||
    labelsOf(control).some((label) => label.length < 50 && ACTS.test(label))
  );
}

export function saysClose(control: Element): boolean {
  return control.matches('[data-dismiss], [data-bs-dismiss]') || says(control, CLOSES);
}

export function saysTurn(control: Element, way: keyof typeof ARROWS): boolean {
  return says(control, ARROWS[way]);
}

function says(control: Element, wording: RegExp): boolean {
  return [...labelsOf(control), namesOf(control).replace(/preview/gi, '')].some((text) => wording.test(text));
}

function labelsOf(control: Element): string[] {
  const attributes = ['value', 'aria-label', 'title'].map((name) => control.getAttribute(name));
  const texts = [control.textContent, ...attributes, control.querySelector('img')?.alt];
  return texts.map((text) => collapseSpace(text ?? '')).filter((text) => text && text.length <= LONGEST_LABEL);
}

function namesOf(control: Element): string {
  const icon = control.querySelector('i, svg');
  return [
    control.getAttribute('class'),
    control.id,
    control.getAttribute('data-slide'),
    icon?.getAttribute('class'),
  ].join(' ');
}
