import { addTo } from '../css/element-index.ts';
import { forEachDeclarationOf } from '../css/declarations-of.ts';
import { forEachRule } from '../css/parse-sheet.ts';
import { ident } from '../css/tokens.ts';
import { type Draft, select } from '../draft.ts';
import type { Pass } from '../pass.ts';

/** Attributes that only scripts and XML parsers read. */
const UNREAD_ATTRIBUTE =
  /^(data-(?!sp\b)|_ng|ng-|js[a-z]+$|x-|v-|wire:|hx-|q:|[:@]|xmlns|(decoding|fetchpriority|elementtiming|focusable)$)/;
const CLASS_IN_SELECTOR = /(?<=\.)(?:[\w-]|[^\0-\x7f]|\\[\da-f]{1,6}\s?|\\.)+/gi;
/** A class that few elements have costs little, and often says what a part of the page is. */
const MOST_USES_OF_A_NAME = 5;
/** Code languages and microformats. */
const MEANINGFUL_CLASS = /^(lang(uage)?|highlight|[hpeu]|dt)-[a-z]{2}/;

/** Drops the attributes and classes that no reader and no kept rule can reach. */
export const dropUnreachable: Pass = (draft) => {
  const { attributes, classes, classParts } = namesInCss(draft);
  const byClassList = new Map<string, Element[]>();
  for (const element of select(draft, '*')) {
    for (const name of element.getAttributeNames()) {
      if (name === 'class') addTo(byClassList, element.getAttribute(name) ?? '', element);
      else if (UNREAD_ATTRIBUTE.test(name) && !attributes.has(name)) element.removeAttribute(name);
    }
  }

  const namesIn = (list: string): string[] => list.split(/[ \t\n\f\r]+/).filter(Boolean);
  const uses = new Map<string, number>();
  for (const [list, { length }] of byClassList)
    for (const name of namesIn(list)) uses.set(name, (uses.get(name) ?? 0) + length);
  const isKept = (name: string): boolean =>
    classes.has(name.toLowerCase()) ||
    (uses.get(name) ?? 0) <= MOST_USES_OF_A_NAME ||
    MEANINGFUL_CLASS.test(name) ||
    classParts.some((part) => name.includes(part));
  for (const [list, elements] of byClassList) {
    const kept = namesIn(list).filter(isKept).join(' ');
    for (const element of kept === list ? [] : elements) {
      if (kept || attributes.has('class')) element.setAttribute('class', kept);
      else element.removeAttribute('class');
    }
  }
};

function namesInCss(draft: Draft): { attributes: Set<string>; classes: Set<string>; classParts: string[] } {
  const [attributes, classes, classParts, preludes] = [
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
  ];
  const add = (names: Set<string>, found: string[] | null): void =>
    found?.forEach((name) => names.add((name.includes('\\') ? ident.decode(name) : name).toLowerCase()));
  for (const rules of draft.sheets.values()) forEachRule(rules, ({ prelude }) => preludes.add(prelude));
  for (const prelude of preludes) {
    add(classes, prelude.match(CLASS_IN_SELECTOR));
    for (const [, name = '', part] of prelude.includes('[')
      ? prelude.matchAll(/\[\s*((?:[\w-]|\\.)+)\W*([\w-]*)/g)
      : []) {
      if (name === 'class' && /\[\s*class\s*[~|^$*]?=/.test(prelude) && part) classParts.add(part);
      else add(attributes, [name]);
    }
  }
  forEachDeclarationOf(
    draft,
    (declaration) => declaration.includes('attr(') && add(attributes, declaration.match(/(?<=attr\(\s*)[\w-]+/g)),
  );
  return { attributes, classes, classParts: [...classParts] };
}
