import { type Draft, select } from '../draft.ts';
import { mapDeclarations } from './parse-sheet.ts';
import { editSheets } from './sheet-owners.ts';

const ATTRIBUTE_SHOWN = /(?<=\battr\(\s*)[a-z][\w-]*/gi;

/** A rule may show an attribute that the page made up, which no copy may hold. Both get a name that is allowed. */
export function keepShownAttributes(draft: Draft, isAllowed: (name: string) => boolean): void {
  const renamed = new Map<string, string>();
  const rename = (written: string): string => {
    const name = written.toLowerCase();
    if (!isAllowed(name)) renamed.set(name, `data-sp-shown-${name}`);
    return renamed.get(name) ?? written;
  };
  const edit = (declaration: string): string =>
    declaration.includes('attr(') ? declaration.replace(ATTRIBUTE_SHOWN, rename) : declaration;
  editSheets(draft, (rules) => mapDeclarations(rules, { base: '' }, edit));
  for (const [name, newName] of renamed)
    for (const element of select(draft, `[${name}]`)) element.setAttribute(newName, element.getAttribute(name) ?? '');
}
