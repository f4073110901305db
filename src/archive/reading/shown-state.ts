/** Writes as text what a reader sees and the markup has no text for: what a field holds, a tick, a line through words. */

/** Draws a line through the character before it, in a notification and in a terminal too. */
const STROKE = '\u0336';

export function struck(text: string): string {
  return text.replace(/\S\p{M}*/gu, `$&${STROKE}`);
}

export interface FieldState {
  /** A tick, or the sign of the chosen option. A search has no use for these. */
  signs: string;
  value: string;
}

export const FIELD = /^(input|option|optgroup|select|textarea|button|progress|meter)$/;

export function stateOf(field: Element): FieldState {
  const disabled = field.hasAttribute('disabled') ? '⊘' : '';
  return { signs: disabled + tickOf(field), value: valueOf(field) };
}

function tickOf(field: Element): string {
  if (field instanceof HTMLOptionElement) return field.selected ? '◉' : '○';
  if (!(field instanceof HTMLInputElement)) return '';
  if (field.type === 'checkbox') return field.hasAttribute('checked') ? '☑' : '☐';
  if (field.type === 'radio') return field.hasAttribute('checked') ? '◉' : '○';
  return '';
}

function valueOf(field: Element): string {
  const placeholder = field.getAttribute('placeholder') ?? '';
  if (field instanceof HTMLInputElement)
    return /^(checkbox|radio|hidden|password|image|file)$/.test(field.type) ? '' : field.value || placeholder;
  if (field instanceof HTMLTextAreaElement) return field.value ? '' : placeholder;
  if (field instanceof HTMLProgressElement || field instanceof HTMLMeterElement) return `${field.value}/${field.max}`;
  return field.getAttribute('label') ?? '';
}

/** The tick of a control that a page made of other elements. */
export function ariaTickOf(element: Element): string {
  const state = element.getAttribute('aria-checked');
  if (state === null) return '';
  return state === 'true' ? '☑' : '☐';
}
