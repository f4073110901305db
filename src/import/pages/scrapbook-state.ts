/** WebScrapBook keeps in attributes what markup does not say, for a script of its own to put back. No script runs here. */
import * as v from 'valibot';
import { makeElement } from '../../extract/make-element.ts';
import { elementsUnder } from './elements-under.ts';

const PREFIX = 'data-scrapbook-';
/** How a shadow root was kept before version 0.115. */
const OldShadowSchema = v.pipe(v.string(), v.parseJson(), v.object({ data: v.string() }));
const SLOTTED_TEXT = /^scrapbook-slot-index=(\d+)$/;

/** Turns those attributes into the markup that shows the same. */
export function restoreScrapbookState(page: Document): void {
  const root = page.documentElement;

  function adoptedSheets(owner: Element): Element[] {
    const numbers = taken(owner, 'adoptedstylesheets')?.split(',') ?? [];
    return numbers.map((number) =>
      makeElement(page, 'style', {}, root.getAttribute(`${PREFIX}adoptedstylesheet-${number}`) ?? ''),
    );
  }

  function restoreUnder(parent: ParentNode): void {
    for (const element of elementsUnder(parent)) {
      if (!element.getAttributeNames().some((name) => name.startsWith(PREFIX))) continue;
      restoreField(element);
      const shadow = shadowTemplateOf(element);
      if (shadow) {
        if (taken(element, 'shadowdom-slot-assignment') === 'manual') nameSlots(element, shadow.content);
        restoreUnder(shadow.content);
        shadow.content.append(...adoptedSheets(element));
        element.prepend(shadow);
      }
      restoreCanvas(element);
    }
  }

  page.head.append(...adoptedSheets(root));
  restoreUnder(page);
}

/** An attribute's value, which the element then no longer has. */
function taken(element: Element, name: string): string | null {
  const value = element.getAttribute(PREFIX + name);
  element.removeAttribute(PREFIX + name);
  return value;
}

function shadowTemplateOf(host: Element): HTMLTemplateElement | undefined {
  const old = v.safeParse(OldShadowSchema, taken(host, 'shadowroot'));
  const markup = taken(host, 'shadowdom') ?? (old.success ? old.output.data : null);
  if (markup === null || host.querySelector(':scope > template[shadowrootmode]')) return undefined;
  const template = host.ownerDocument.createElement('template');
  template.setAttribute('shadowrootmode', 'open');
  template.innerHTML = markup;
  return template;
}

/** Slots that a script filled list their nodes by number. Markup can only fill a slot by name. */
function nameSlots(host: Element, shadow: DocumentFragment): void {
  const nameOfNode = new Map<string, string>();
  for (const [place, slot] of shadow.querySelectorAll('slot').entries()) {
    slot.name = `scrapbook-${place}`;
    for (const number of taken(slot, 'slot-assigned')?.split(',') ?? []) nameOfNode.set(number, slot.name);
  }
  for (const node of Array.from(host.childNodes)) {
    if (node instanceof Element) node.slot = nameOfNode.get(taken(node, 'slot-index') ?? '') ?? '';
    const slot = node instanceof Comment && nameOfNode.get(SLOTTED_TEXT.exec(node.data)?.[1] ?? '');
    if (slot && node.nextSibling instanceof Text)
      node.replaceWith(makeElement(host.ownerDocument, 'span', { slot }, node.nextSibling));
  }
}

function restoreField(field: Element): void {
  const [value, text] = [taken(field, 'input-value'), taken(field, 'textarea-value')];
  if (value !== null) field.setAttribute('value', value);
  if (text !== null) field.textContent = text;
  for (const [name, attribute] of Object.entries({ 'input-checked': 'checked', 'option-selected': 'selected' })) {
    const state = taken(field, name);
    if (state !== null) field.toggleAttribute(attribute, state === 'true');
  }
}

function restoreCanvas(canvas: Element): void {
  const src = taken(canvas, 'canvas');
  if (!src) return;
  const attributes = Object.fromEntries(Array.from(canvas.attributes, ({ name, value }) => [name, value]));
  canvas.replaceWith(makeElement(canvas.ownerDocument, 'img', { ...attributes, src, alt: canvas.textContent.trim() }));
}
