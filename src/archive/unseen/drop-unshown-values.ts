import { declarationsIn, forEachDeclarationOf } from '../css/declarations-of.ts';
import { type Draft, select } from '../draft.ts';
import { HTML } from '../namespaces.ts';
import type { Pass } from '../pass.ts';

/** Attributes that only a script or a server reads. Ours start with `data-sp`. */
const FOR_PROGRAMS =
  /^(data-(?!sp\b)|_|(content|cite|download|itemid|pattern|dirname|about|resource|accesskey|aria-keyshortcuts)$)/;
/** These show on hover, or are read out. Not so on an element that is itself erased. */
const FOR_READERS =
  /^(title|alt|placeholder|label|value|abbr|summary|datetime|alttext|(xlink:)?href|aria-(label$|description|placeholder|value|roled|braille).*)$/;
const SHOWS_ITS_VALUE =
  'input:not([type=hidden i], [type=password i], [type=checkbox i], [type=radio i], [type=image i], [type=file i]), li, meter, progress, datalist option';
/** A name ties these to each other, to a link or to a slot. */
const ACTS_BY_NAME = 'input[type=radio i], a, map, details, slot, meta';
/** A browser acts on no other attribute of a component. */
const GLOBAL =
  /^(class|id|style|slot|part|exportparts|title|role|aria-.*|lang|dir|hidden|tabindex|popover|contenteditable|data-sp.*)$/;
const CUSTOM_TEXT = /^\s*--[^:]+:.*["']/s;

/**
 * Empties the attributes whose value nothing shows. Their names stay, and selectors that asked for a value are pinned,
 * so this runs among the passes that rewrite.
 */
export const dropUnshownValues: Pass = (draft) => {
  const { attributes: drawn, properties } = readByCss(draft);
  for (const element of select(draft, ':not(meta)')) {
    const { how, scope } = draft.erased.get(element) ?? {};
    // An element that lost only its words may still show what is within it, or what a rule writes there.
    const isErased = scope === 'box' || (scope === 'text' && element.matches('input, textarea'));
    const isUndrawn = how === 'undrawn';
    const isComponent = element.namespaceURI === HTML && element.localName.includes('-');
    for (const name of element.getAttributeNames()) {
      const isUnshown =
        (isUndrawn || !drawn.has(name)) &&
        ((isErased && FOR_READERS.test(name) && !isDrawingReference(element, name)) ||
          isForPrograms(element, name, isComponent));
      if (!isUnshown || !element.getAttribute(name)) continue;
      // An option with an empty value would count as no choice.
      if (name === 'value') element.removeAttribute(name);
      else element.setAttribute(name, '');
    }
    if (element.getAttribute('style')?.includes('--')) dropUnusedTexts(element, isUndrawn ? new Set() : properties);
  }
};

function isForPrograms(element: Element, name: string, isComponent: boolean): boolean {
  if (name === 'value') return !element.matches(SHOWS_ITS_VALUE);
  if (name === 'name') return !element.matches(ACTS_BY_NAME);
  if (name === 'placeholder') return !element.matches('input, textarea');
  if (name === 'label') return !element.matches('option, optgroup');
  if (name === 'alt') return !element.matches('img, area, input');
  if (FOR_PROGRAMS.test(name)) return true;
  return isComponent && !GLOBAL.test(name);
}

function isDrawingReference(element: Element, name: string): boolean {
  return name.endsWith('href') && element.localName !== 'a' && element.localName !== 'area';
}

/** The attributes and custom properties that a rule may turn into text. */
function readByCss(draft: Draft): { attributes: Set<string>; properties: Set<string> } {
  const [attributes, properties] = [new Set<string>(), new Set<string>()];
  forEachDeclarationOf(draft, (declaration) => {
    if (!declaration.includes('(')) return;
    for (const [, kind, name = ''] of declaration.matchAll(/\b(attr|var)\(\s*([\w-]+)/gi))
      if (kind === 'var') properties.add(name);
      else attributes.add(name.toLowerCase());
  });
  return { attributes, properties };
}

function dropUnusedTexts(element: Element, used: Set<string>): void {
  const declarations = declarationsIn(element.getAttribute('style') ?? '');
  const kept = declarations.filter(
    (one) => !CUSTOM_TEXT.test(one) || one.includes('url(') || used.has(one.split(':')[0]?.trim() ?? ''),
  );
  if (kept.length < declarations.length) element.setAttribute('style', kept.join(';'));
}
