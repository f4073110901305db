import { type Draft, rootOf, rootsOf, select } from '../draft.ts';
import { idUsedBy } from '../images/drop-unused-symbols.ts';

/** A browser draws none of what these hold. */
const IGNORES_CHILDREN = 'progress, meter, metadata';
const DRAWS_TEXT = /^(text|tspan|textPath|a|title|desc|style|foreignObject)$/;

/** Drops the text that has no place in what a browser draws, whatever the styles say. */
export function dropNeverDrawn(draft: Draft, isSelection: boolean): void {
  for (const root of rootsOf(draft)) if (root instanceof ShadowRoot) dropUnslotted(root);
  for (const element of select(draft, IGNORES_CHILDREN)) element.replaceChildren();
  for (const shape of select(draft, 'svg, svg *:not(foreignObject *)'))
    if (!DRAWS_TEXT.test(shape.localName))
      for (const child of Array.from(shape.childNodes)) if (child instanceof Text) child.remove();
  dropUnusedDefinitions(draft);
  const offering = isSelection ? [] : select(draft, 'input[list]').filter((input) => !draft.erased.has(input));
  const offered = new Set<Element | null>(
    offering.map((input) => rootOf(input).getElementById(input.getAttribute('list') ?? '')),
  );
  for (const list of select(draft, 'datalist')) if (!offered.has(list)) list.replaceChildren();
  for (const option of select(draft, 'option[label]:not([label=""])')) option.replaceChildren();
  // Only the first title of the top document shows, on its tab.
  for (const title of select(draft, 'title:not(svg *)').slice(draft.depth === 0 ? 1 : 0)) title.replaceChildren();
  for (const details of select(draft, 'details:not([open])')) {
    const summary = details.querySelector(':scope > summary');
    const canOpen = !isSelection && !(summary && draft.erased.has(summary));
    if (!canOpen) details.replaceChildren(summary ?? '', ...details.querySelectorAll('style, link'));
  }
  for (const titled of isSelection ? select(draft, '[title]') : []) titled.removeAttribute('title');
  for (const menu of isSelection ? select(draft, 'select:not([multiple], [size])') : [])
    menu.replaceChildren((menu as HTMLSelectElement).selectedOptions[0] ?? '');
}

function dropUnslotted(root: ShadowRoot): void {
  for (const child of Array.from(root.host.childNodes) as (Element | Text)[]) {
    if (child.assignedSlot) continue;
    const sheets =
      child instanceof Element
        ? [child, ...child.querySelectorAll('*')].filter((one) => one.matches('style, link'))
        : [];
    child.replaceWith(...sheets);
  }
  for (const slot of root.querySelectorAll('slot')) if (slot.assignedNodes().length > 0) slot.replaceChildren();
}

/** A drawing's definitions show only where something names them. */
function dropUnusedDefinitions(draft: Draft): void {
  const texts = select(draft, ':is(defs, symbol) :is(text, title, desc):not(:is(pattern, mask, clipPath, marker) *)');
  if (texts.length === 0) return;
  const named = new Set(select(draft, 'use').map(idUsedBy));
  const isUsed = (element: Element | null): boolean =>
    element !== null && (named.has(element.id) || isUsed(element.parentElement));
  for (const text of texts) if (!isUsed(text)) text.remove();
}
