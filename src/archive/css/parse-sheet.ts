import { CLOSERS, ident, normalised, Token, tokenize } from './tokens.ts';

/** A rule with its parts as source text, so that nothing is lost in being parsed and written again. */
export interface CssRule {
  /** The at-rule's name in lower case; absent for a style rule. */
  at?: string;
  prelude: string;
  /** Declarations and nested rules in order; absent for a statement such as `@import`. */
  block?: CssItem[];
  /** The whole rule as written. */
  source: string;
  /** What this rule's addresses are relative to, where that is not its parent's. */
  base?: string;
}

/** A string is one declaration, `name: value`. */
export type CssItem = CssRule | string;

/** Outside a style rule these hold only rules, so a stray semicolon in them spoils the next selector. */
const GROUPS = /^(media|supports|layer|container|starting-style|(-\w+-)?keyframes|(-moz-)?document)$/;

/** A name, which may hold escapes, then perhaps comments, then the colon. */
const PROPERTY = /^\s*((?:[\w\u0080-\uffff-]|\\[\da-f]{1,6}\s|\\.)+)(?:\s|\/\*(?:(?!\*\/)[^])*\*\/)*:/i;

interface Level {
  items: CssItem[];
  rulesOnly: boolean;
  rule?: CssRule;
  start: number;
}

/**
 * Splits CSS into rules and declarations, recovering from errors as a browser does. Most of a page's rules are about
 * to be dropped, so this reads tokens only: a full syntax tree takes ten times as long.
 */
export function parseSheet(written: string, context: 'sheet' | 'declarations' = 'sheet'): CssItem[] {
  const text = normalised(written);
  const top: Level = { items: [], rulesOnly: context === 'sheet', start: 0 };
  const outer: Level[] = [];
  const brackets: number[] = [];
  let level = top;
  let start = -1;
  let at: string | undefined;
  let preludeStart = 0;
  let firstToken: number | undefined;

  function endStatement(end: number): void {
    const source = start < 0 ? '' : text.slice(start, end);
    if (at !== undefined) level.items.push({ at, prelude: text.slice(preludeStart, end), source: `${source};` });
    else if (source && !level.rulesOnly) level.items.push(source);
    start = -1;
    at = undefined;
  }

  function openBlock(brace: number): void {
    const items: CssItem[] = [];
    const rule: CssRule = { at, prelude: text.slice(preludeStart, brace), block: items, source: '' };
    level.items.push(rule);
    outer.push(level);
    level = { items, rule, start, rulesOnly: level.rulesOnly && GROUPS.test(at ?? '') };
    start = -1;
    at = undefined;
  }

  function closeBlock(end: number): void {
    if (level.rule) level.rule.source = text.slice(level.start, end);
    level = outer.pop() ?? top;
  }

  /** A custom property may hold braces. Chromium also takes what starts with a function for a broken declaration. */
  function isInDeclaration(brace: number): boolean {
    if (level.rulesOnly) return false;
    const [property] = splitDeclaration(text.slice(start, brace));
    return firstToken === Token.Function || ident.decode(property).startsWith('--');
  }

  tokenize(text, (type, from, to) => {
    if (brackets.length > 0) {
      if (type === brackets.at(-1)) brackets.pop();
      else if (CLOSERS[type]) brackets.push(CLOSERS[type]);
      return;
    }
    if (type === Token.WhiteSpace || type === Token.Comment) return;
    if (type === Token.RightCurlyBracket && level !== top) {
      endStatement(from);
      return closeBlock(to);
    }
    if (type === Token.Semicolon && (at !== undefined || !level.rulesOnly)) return endStatement(from);
    if (start < 0) {
      if (level === top && (type === Token.CDO || type === Token.CDC)) return;
      start = from;
      firstToken = type;
      at = type === Token.AtKeyword ? text.slice(from + 1, to).toLowerCase() : undefined;
      preludeStart = at === undefined ? from : to;
    }
    if (type === Token.LeftCurlyBracket && !isInDeclaration(from)) openBlock(from);
    else if (CLOSERS[type]) brackets.push(CLOSERS[type]);
  });

  // What is still open inside brackets at the end would swallow whatever is written after it.
  if (brackets.length === 0) endStatement(text.length);
  while (level !== top) closeBlock(text.length);
  return top.items;
}

export function isRule(item: CssItem): item is CssRule {
  return typeof item !== 'string';
}

/** A declaration's property, in lower case unless it is a custom one, and its value. No property where it has none. */
export function splitDeclaration(declaration: string): [property: string, value: string] {
  const [start = '', property = ''] = PROPERTY.exec(declaration) ?? [];
  return [property.startsWith('--') ? property : property.toLowerCase(), declaration.slice(start.length).trim()];
}

/** The last value that a rule gives a property. */
export function valueIn({ block = [] }: CssRule, property: string): string | undefined {
  const declarations = block.filter((item) => typeof item === 'string').map(splitDeclaration);
  return declarations.findLast(([name]) => name === property)?.[1];
}

/** Visits every rule, outer ones first. */
export function forEachRule(items: CssItem[], visit: (rule: CssRule) => void): void {
  for (const item of items) {
    if (!isRule(item)) continue;
    visit(item);
    if (item.block) forEachRule(item.block, visit);
  }
}

/** Where a declaration stands. */
export interface DeclarationPlace {
  rule?: CssRule;
  base: string;
}

/** A copy in which each declaration is what `edit` gives for it; nothing drops it. The given rules may be shared. */
export function mapDeclarations(
  items: CssItem[],
  place: DeclarationPlace,
  edit: (declaration: string, place: DeclarationPlace) => string | undefined,
): CssItem[] {
  const edited: CssItem[] = [];
  for (const item of items) {
    const result = isRule(item)
      ? {
          ...item,
          block: item.block && mapDeclarations(item.block, { rule: item, base: item.base ?? place.base }, edit),
        }
      : edit(item, place);
    if (result !== undefined) edited.push(result);
  }
  return edited;
}

export function forEachDeclaration(
  items: CssItem[],
  place: DeclarationPlace,
  visit: (declaration: string, place: DeclarationPlace) => void,
): void {
  for (const item of items) {
    if (!isRule(item)) visit(item, place);
    else if (item.block) forEachDeclaration(item.block, { rule: item, base: item.base ?? place.base }, visit);
  }
}

/** A copy without the rules that fail a test, at any depth. */
export function filterRules(items: CssItem[], keeps: (rule: CssRule) => boolean): CssItem[] {
  return items
    .filter((item) => !isRule(item) || keeps(item))
    .map((item) =>
      isRule(item) && item.block?.some(isRule) ? { ...item, block: filterRules(item.block, keeps) } : item,
    );
}

/** A copy in which each style rule has the selectors that `edit` gives for its own. */
export function mapSelectors(items: CssItem[], edit: (prelude: string) => string): CssItem[] {
  return items.map((item) => {
    if (!isRule(item) || !item.block) return item;
    const prelude = item.at === undefined ? edit(item.prelude) : item.prelude;
    return { ...item, prelude, block: mapSelectors(item.block, edit) };
  });
}
