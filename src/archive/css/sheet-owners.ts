import { create, discard, type Draft, replace, type Root, rootOf } from '../draft.ts';
import { type CssItem, isRule, parseSheet } from './parse-sheet.ts';

const ownersByRoot = new WeakMap<Root, Element>();

export function rootOfSheet(owner: Element, { addedSheets }: Draft): Root {
  return addedSheets.get(owner) ?? rootOf(owner);
}

export function editSheets({ sheets }: Draft, edit: (rules: CssItem[], owner: Element) => CssItem[]): void {
  for (const [owner, rules] of sheets) sheets.set(owner, edit(rules, owner));
}

/** Adds rules to a root's sheet of our own. Text goes before all other rules, and only once. */
export function addSheet(draft: Draft, root: Root, rules: CssItem[] | string): void {
  const owner = ownersByRoot.get(root) ?? create(draft, 'style');
  const present = draft.sheets.get(owner) ?? [];
  const isNew = (item: CssItem): boolean =>
    !present.some((other) => isRule(other) && isRule(item) && other.source === item.source);
  ownersByRoot.set(root, owner);
  draft.addedSheets.set(owner, root);
  draft.sheets.set(
    owner,
    typeof rules === 'string' ? [...parseSheet(rules).filter(isNew), ...present] : [...present, ...rules],
  );
}

/** Leaves each sheet that still has rules in a plain style element in its root. */
export function placeSheets(draft: Draft): void {
  const placed: Draft['sheets'] = new Map();
  for (const [owner, rules] of draft.sheets) {
    const root = draft.addedSheets.get(owner);
    if (!(root ?? owner).isConnected) continue;
    if (!rules.some(saysSomething)) {
      discard(draft, owner);
      continue;
    }
    const style = draft.document.createElementNS(owner.namespaceURI, 'style');
    if (root) (root instanceof Document ? root.head : root).prepend(style);
    else replace(draft, owner, style);
    placed.set(style, rules);
  }
  draft.sheets = placed;
  draft.addedSheets.clear();
}

/** An empty layer still takes its place in the order of layers. */
export function saysSomething(item: CssItem): boolean {
  return (
    !isRule(item) ||
    !item.block ||
    (item.at === 'layer' && item.prelude.trim() !== '') ||
    item.at?.endsWith('keyframes') ||
    item.block.some(saysSomething)
  );
}
