import { namesAbsent } from '../../../src/archive/css/names-absent.ts';
import { isRule, parseSheet } from '../../../src/archive/css/parse-sheet.ts';
import { hasLayeredShorthand, withLayersWhole } from './layered-shorthands.ts';
import { fillLostLonghands, hasLostLonghands } from './lost-longhands.ts';

export interface StyledPage {
  /** Whether some element has a class or id, given with its sign. */
  hasName: (name: string) => boolean;
  /** The computed style of some element that a selector matches. */
  findStyle: (selector: string) => CSSStyleDeclaration | undefined;
}

/** The CSS that a sheet holds now: its source, unless a script has changed it since. */
export function sheetText(sheet: CSSStyleSheet, source: string, page: StyledPage): string {
  const rules = [...sheet.cssRules];
  // A constructed sheet takes no imports, so those are compared by number.
  const own = rules.filter((rule) => !(rule instanceof CSSImportRule));
  const parsed = rulesOf(source);
  const importsAgree =
    own.length === rules.length || source.toLowerCase().split('@import').length > rules.length - own.length;
  if (importsAgree && areSame(own, parsed, page)) return source;

  let written: Map<string | undefined, string> | undefined;
  const textOf = (rule: CSSRule): string => {
    const { cssText } = rule;
    if (!isMiswritten(cssText)) return cssText;
    written ??= new Map(
      parseSheet(source)
        .filter(isRule)
        .map((item) => [rulesOf(item.source)[0]?.cssText, item.source]),
    );
    return written.get(cssText) ?? recovered(rule, page);
  };
  return rules.map(textOf).join('\n');
}

/** Writing a rule out is slow, so those that are about to be dropped as unused are not compared. */
function areSame(live: CSSRuleList | CSSRule[], parsed: CSSRuleList, page: StyledPage): boolean {
  const isSame = (rule: CSSRule, index: number): boolean => {
    const other = parsed[index];
    if (rule instanceof CSSStyleRule && namesAbsent(rule.selectorText, page.hasName))
      return rule.selectorText === (other as CSSStyleRule).selectorText;
    if (!(rule instanceof CSSMediaRule && other instanceof CSSMediaRule)) return rule.cssText === other?.cssText;
    return rule.conditionText === other.conditionText && areSame(rule.cssRules, other.cssRules, page);
  };
  return live.length === parsed.length && Array.from(live).every(isSame);
}

function rulesOf(source: string): CSSRuleList {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(source);
  return sheet.cssRules;
}

function isMiswritten(cssText: string): boolean {
  return hasLostLonghands(cssText) || hasLayeredShorthand(cssText);
}

function recovered(rule: CSSRule, page: StyledPage): string {
  let text = rule.cssText;
  for (const child of (rule as Partial<CSSGroupingRule>).cssRules ?? []) {
    if (isMiswritten(child.cssText)) text = text.replace(child.cssText, () => recovered(child, page));
  }
  if (!(rule instanceof CSSStyleRule)) return text;
  return fillLostLonghands(withLayersWhole(text, rule.style), () => page.findStyle(rule.selectorText));
}
