/**
 * What a copy's style sheets add to what it says: pictures, struck text and generated words. A browser computes no
 * styles for an inert document, and laying each copy out would slow every save, so the few rules that matter are matched.
 */
import { orNothing } from '../../model/or-nothing.ts';
import { parseSelectors, type Selector, writeSelector } from '../css/selector.ts';
import type { Root } from './parse-copy.ts';

const ADDS_CONTENT = /line-through|data:|--sp-image-|content: "[^"]|content: attr/;
const PICTURE = /url\(\s*(?:"(data:(?:[^"\\]|\\.)+)"|'(data:[^']+)'|(data:[^)\s]+))|var\((--sp-image-\d+)\)/g;
/** `shareRepeatedImages` puts a picture that is used many times in such a property. */
const SHARED_PICTURE = /(--sp-image-\d+):\s*url\("?([^")]+)/g;
const GENERATED_TEXT = /url\("(?:[^"\\]|\\.)*"\)|"((?:[^"\\]|\\.)*)"|attr\(([\w-]+)/g;

interface Rule {
  selector: string;
  style: CSSStyleDeclaration;
  css: string;
}

/** What rules add to one element. */
export interface Additions {
  /** Their addresses. */
  pictures: string[];
  mayBeStruck?: boolean;
  before?: string;
  after?: string;
}

/** The styles of one document or shadow root. */
export interface CopyStyles {
  additions: ReadonlyMap<Element, Additions>;
  /** The value that wins for an element, leaving layers and inheritance aside. Empty if none is declared. */
  declared(element: Element, property: string): string;
  /** The addresses of the pictures that some declarations name. */
  picturesIn(css: string): string[];
}

/** Gives the styles of each root of one copy. Without sheets, only style attributes count. */
export function styleReader(withSheets: boolean): (root: Root) => CopyStyles {
  // Components often share one sheet.
  const rulesByText = new Map<string, Rule[]>();
  const sharedByDocument = new Map<Document, Map<string, string>>();

  return (root) => {
    const shared = sharedByDocument.getOrInsert(root.ownerDocument ?? root, new Map());
    const rules = Array.from(root.querySelectorAll('style')).flatMap((owner) => {
      const text = owner.textContent;
      for (const [, name = '', address = ''] of text.matchAll(SHARED_PICTURE)) shared.set(name, address);
      if (!withSheets || isForPaper(owner.getAttribute('media'))) return [];
      return rulesByText.getOrInsertComputed(text, () => rulesIn((owner.sheet ?? sheetOf(text)).cssRules));
    });
    const picturesIn = (css: string): string[] =>
      Array.from(css.matchAll(PICTURE)).flatMap(
        ([, quoted, singly, bare, name = '']) => quoted ?? singly ?? bare ?? shared.get(name) ?? [],
      );
    return { additions: additionsIn(root, rules, picturesIn), declared: cascadeOf(rules), picturesIn };
  };
}

function sheetOf(text: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}

const isForPaper = (media: string | null): boolean => /^(only )?print\b[^,]*$/i.test(media ?? '');

function rulesIn(list: CSSRuleList, outer?: string): Rule[] {
  return Array.from(list).flatMap((rule) => {
    if (rule instanceof CSSStyleRule) {
      const selector = outer ? rule.selectorText.replaceAll('&', `:is(${outer})`) : rule.selectorText;
      return [{ selector, style: rule.style, css: rule.style.cssText }, ...rulesIn(rule.cssRules, selector)];
    }
    if (rule instanceof CSSNestedDeclarations && outer)
      return [{ selector: outer, style: rule.style, css: rule.style.cssText }];
    if (rule instanceof CSSMediaRule && isForPaper(rule.conditionText)) return [];
    return rule instanceof CSSGroupingRule ? rulesIn(rule.cssRules, outer) : [];
  });
}

function additionsIn(root: Root, rules: Rule[], picturesIn: CopyStyles['picturesIn']): Map<Element, Additions> {
  const additions = new Map<Element, Additions>();
  for (const { selector, style, css } of rules) {
    if (!ADDS_CONTENT.test(css) || css.startsWith('--sp-image-')) continue;
    const pictures = picturesIn(css);
    for (const parts of parseSelectors(selector)) {
      const side = parts.find(({ kind }) => kind === 'pseudo-element')?.name;
      for (const element of elementsMatching(root, parts)) {
        const added = additions.getOrInsert(element, { pictures: [] });
        added.pictures.push(...pictures);
        added.mayBeStruck ||= css.includes('line-through');
        // Rules that compete are all read, so that a change in any of them shows.
        if (side === 'before' || side === 'after') added[side] = (added[side] ?? '') + textOf(style.content, element);
      }
    }
  }
  return additions;
}

/** A rule for a pseudo-element counts for the element that has it. */
function elementsMatching(root: Root, parts: Selector): Iterable<Element> {
  const own = parts.filter(({ kind }) => kind !== 'pseudo-element');
  const [first] = own;
  const selector = writeSelector(own) + (!first || own.at(-1)?.kind === 'combinator' ? '*' : '');
  if (root instanceof ShadowRoot && own.length === 1 && first?.name === 'host') {
    const isMatched = first.selectors?.some((inner) => matches(root.host, writeSelector(inner))) ?? true;
    return isMatched ? [root.host] : [];
  }
  return orNothing(() => root.querySelectorAll(selector)) ?? [];
}

/** What follows a slash is for screen readers. */
function textOf(content: string, element: Element): string {
  const pieces = content.replace(/ \/ "(?:[^"\\]|\\.)*"$/, '').matchAll(GENERATED_TEXT);
  return Array.from(pieces, ([, text = '', name]) => (name ? element.getAttribute(name) : text)).join('');
}

function cascadeOf(rules: Rule[]): CopyStyles['declared'] {
  const rulesByProperty = new Map<string, Rule[]>();
  return (element, property) => {
    const declaring = rulesByProperty.getOrInsertComputed(property, () =>
      rules.filter(({ style }) => style.getPropertyValue(property)),
    );
    const candidates = declaring
      .filter(({ selector }) => matches(element, selector))
      .map(({ selector, style }, _, all) => ({ style, weight: all.length > 1 ? weightOf(selector, element) : 0 }));
    if (element instanceof HTMLElement && element.style.getPropertyValue(property))
      candidates.push({ style: element.style, weight: Number.MAX_VALUE });
    const important = candidates.filter(({ style }) => style.getPropertyPriority(property));
    const ranked = (important.length > 0 ? important : candidates).sort((one, other) => one.weight - other.weight);
    return ranked.at(-1)?.style.getPropertyValue(property) ?? '';
  };
}

/** A selector with a namespace prefix means something only in its sheet. */
function matches(element: Element, selector: string): boolean {
  return orNothing(() => element.matches(selector)) ?? false;
}

function weightOf(selectors: string, element: Element): number {
  const matching = parseSelectors(selectors).filter((parts) => matches(element, writeSelector(parts)));
  return Math.max(0, ...matching.map(specificityOf));
}

const WEIGHTS: Record<string, number> = { id: 1e6, class: 1e3, attribute: 1e3, 'pseudo-class': 1e3, type: 1 };

function specificityOf(parts: Selector): number {
  return parts.reduce((sum, { kind, name, selectors }) => {
    if (!selectors) return sum + (WEIGHTS[kind] ?? 0);
    return name === 'where' ? sum : sum + Math.max(0, ...selectors.map(specificityOf));
  }, 0);
}
