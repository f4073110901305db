import { probeOf } from '../css/may-match.ts';
import { type CssRule, mapDeclarations } from '../css/parse-sheet.ts';
import { parseSelectors } from '../css/selector.ts';
import { editSheets, rootOfSheet } from '../css/sheet-owners.ts';
import { type Draft, type Root, selectIn } from '../draft.ts';

const WRITES_WORDS = /^\s*content\s*:(?!.*url\().*["'][^"'\\]*[\p{L}\d]{3}/isu;

/** Drops the words that a rule writes only into erased elements without a box. On any other they may show, or take room. */
export function dropGeneratedText(draft: Draft): void {
  if (draft.erased.size === 0) return;
  editSheets(draft, (rules, owner) => {
    const root = rootOfSheet(owner, draft);
    return mapDeclarations(rules, { base: '' }, (declaration, { rule }) =>
      rule && WRITES_WORDS.test(declaration) && isOnlyForErased(rule, root, draft) ? 'content:""' : declaration,
    );
  });
}

function isOnlyForErased({ at, prelude }: CssRule, root: Root, { erased }: Draft): boolean {
  // What a nested rule, or one that reaches into another tree, matches cannot be told from its own selector.
  if (at !== undefined || /&|:host|::(part|slotted)/.test(prelude)) return false;
  const tests = parseSelectors(prelude).map((selector) => probeOf(selector, true).test ?? '*');
  const matches = selectIn(root, `:is(${tests.join()})`);
  return matches.length > 0 && matches.every((element) => erased.get(element)?.how === 'undrawn');
}
