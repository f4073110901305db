import { isRule, parseSheet } from '../../src/archive/css/parse-sheet.ts';
import { fillLostLonghands, hasLostLonghands } from './lost-longhands.ts';

/** Finds the computed style of some element that a selector matches. */
export type StyleFinder = (selector: string) => CSSStyleDeclaration | undefined;

/** The CSS that a sheet holds now: its source, unless a script has changed it since. */
export function sheetText(sheet: CSSStyleSheet, source: string, findStyle: StyleFinder): string {
  const rules = [...sheet.cssRules];
  // A constructed sheet takes no imports, so those are compared by number.
  const own = rules.filter((rule) => !(rule instanceof CSSImportRule));
  const parsed = rulesOf(source);
  const importsAgree =
    own.length === rules.length || source.toLowerCase().split('@import').length > rules.length - own.length;
  const unchanged = parsed.length === own.length && own.every((rule, index) => rule.cssText === parsed[index]?.cssText);
  if (unchanged && importsAgree) return source;

  let written: Map<string | undefined, string> | undefined;
  const textOf = (rule: CSSRule): string => {
    const { cssText } = rule;
    if (!hasLostLonghands(cssText)) return cssText;
    written ??= new Map(
      parseSheet(source)
        .filter(isRule)
        .map((item) => [rulesOf(item.source)[0]?.cssText, item.source]),
    );
    return written.get(cssText) ?? recovered(rule, findStyle);
  };
  return rules.map(textOf).join('\n');
}

function rulesOf(source: string): CSSRuleList {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(source);
  return sheet.cssRules;
}

function recovered(rule: CSSRule, findStyle: StyleFinder): string {
  let text = rule.cssText;
  for (const child of (rule as Partial<CSSGroupingRule>).cssRules ?? []) {
    if (hasLostLonghands(child.cssText)) text = text.replace(child.cssText, () => recovered(child, findStyle));
  }
  return rule instanceof CSSStyleRule ? fillLostLonghands(text, () => findStyle(rule.selectorText)) : text;
}
