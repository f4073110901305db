import type { Draft } from '../draft.ts';
import type { Pass } from '../pass.ts';
import { forEachDeclarationOf } from './declarations-of.ts';
import { type CssRule, filterRules, forEachRule, mapDeclarations, splitDeclaration } from './parse-sheet.ts';
import { editSheets } from './sheet-owners.ts';
import { ident, string, Token, tokensOf } from './tokens.ts';

const CUSTOM_NAME = /--(?:[\w-]|[^\0-\x7f]|\\[\da-f]{1,6}\s?|\\.)+/gi;

/** Drops the custom properties and keyframes that nothing in use names, directly or through others. */
export const pruneDefinitions: Pass = (draft) => {
  const used = usedNames(draft);
  const keepsRule = (rule: CssRule): boolean =>
    !(isKeyframes(rule) || rule.at === 'property') || used.has(definedBy(rule));
  const keepsDeclaration = (declaration: string): boolean =>
    !declaration.startsWith('--') || used.has(ident.decode(splitDeclaration(declaration)[0]));
  editSheets(draft, (rules) =>
    mapDeclarations(filterRules(rules, keepsRule), { base: '' }, (declaration) =>
      keepsDeclaration(declaration) ? declaration : undefined,
    ),
  );
};

function usedNames(draft: Draft): Set<string> {
  const used = new Set<string>();
  /** The values that come into use with each name. */
  const definitions = new Map<string, Set<string>>();
  const define = (name: string, value: string): unknown =>
    definitions.set(name, (definitions.get(name) ?? new Set()).add(value));
  const useAll = (names: string[]): void => names.forEach((name) => used.add(name));
  const keyframesOf = new Map<CssRule | undefined, string>();

  for (const rules of draft.sheets.values()) {
    forEachRule(rules, (rule) => {
      if (rule.at === 'container') useAll(customNamesIn(rule.prelude));
      if (isKeyframes(rule)) forEachRule(rule.block ?? [], (frame) => keyframesOf.set(frame, definedBy(rule)));
    });
  }
  forEachDeclarationOf(draft, (declaration, { rule }) => {
    if (!declaration.includes('--') && !/animation/i.test(declaration)) return;
    const [property, value] = splitDeclaration(declaration);
    const keyframes = keyframesOf.get(rule);
    if (property.startsWith('--')) define(ident.decode(property), value);
    else if (keyframes) define(keyframes, value);
    else useAll(property.includes('animation') ? wordsIn(value) : customNamesIn(value));
  });
  // A set visits what is added while it is being walked.
  for (const name of used) for (const value of definitions.get(name) ?? []) useAll(wordsIn(value));
  return used;
}

function isKeyframes({ at }: CssRule): boolean {
  return at?.endsWith('keyframes') ?? false;
}

function definedBy({ prelude }: CssRule): string {
  return wordsIn(prelude)[0] ?? '';
}

function customNamesIn(text: string): string[] {
  return text.match(CUSTOM_NAME)?.map((name) => ident.decode(name)) ?? [];
}

function wordsIn(value: string): string[] {
  return tokensOf(value).flatMap(({ type, text }) => {
    if (type === Token.Ident) return ident.decode(text);
    return type === Token.String ? string.decode(text) : [];
  });
}
