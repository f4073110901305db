/** Describes an element so that it can be found in another version of its page. */
import { elementsOf, type ParsedCopy } from '../archive/reading/parse-copy.ts';
import { collapseSpace, shortened, textOf } from '../extract/text.ts';
import type { Passage } from '../model/automatic/comparison.ts';
import type { Part } from '../model/automatic/watched-parts.ts';
import { shortHash } from './short-hash.ts';

const LONGEST_LABEL = 80;
const DESCRIBED_CHARACTERS = 120;

/** Empty where the element has no such description. */
type Describe = (element: Element, copy: ParsedCopy) => string;

/** From the most lasting to the least. Stored parts name these, so a description that changes needs a new name. */
const DESCRIPTIONS: Record<string, Describe> = {
  id: (element) => element.getAttribute('id') ?? '',
  classes: classesOf,
  route: (element, copy) => lineageOf(element, copy).map(nameOf).join(' '),
  words: wordsOf,
  /** "The price in the row that says Kettle", wherever that row has gone. */
  row(element, copy) {
    const own = wordsOf(element);
    const row = lineageOf(element, copy).find((outer) => wordsOf(outer) !== own);
    return row ? `${classesOf(element)} ${siblingsOf(element).get(element)} ${wordsOf(row)}` : '';
  },
  neighbours: (element) =>
    [element.previousElementSibling, element.nextElementSibling].map((one) => (one ? wordsOf(one) : '')).join('\n'),
  /** Only for as long as nothing is added or removed beside it or its ancestors. */
  place: (element, copy) =>
    [placeOf(element, copy), ...lineageOf(element, copy).map((one) => siblingsOf(one).size)].join(),
};

export function partOf(element: Element, copy: ParsedCopy): Part {
  const tag = element.localName;
  const rivals = elementsNamed(tag, copy).filter((other) => other !== element);
  const signs = Object.entries(DESCRIPTIONS).flatMap(([kind, describe]) => {
    const own = describe(element, copy);
    const isTelling = own.trim() !== '' && !rivals.some((other) => describe(other, copy) === own);
    return isTelling ? [[kind, shortHash(own)] as const] : [];
  });
  const shown = tag === 'iframe' ? copy.frameIn(element).body : element;
  const label = textOf(shown) || element.getAttribute('alt') || element.getAttribute('value') || '';
  return { label: shortened(label, LONGEST_LABEL), tag, signs: Object.fromEntries(signs) };
}

/** A passage as a part to ignore. It is no more than that passage, whatever else its element holds. */
export function partOfPassage({ kind, text, element }: Passage, copy: ParsedCopy): Part {
  return { ...partOf(element, copy), label: shortened(text, LONGEST_LABEL), isPicture: kind === 'picture' };
}

/** The element that alone fits one of a part's descriptions. */
export function findPart({ tag, signs }: Part, copy: ParsedCopy): Element | undefined {
  const candidates = elementsNamed(tag, copy);
  for (const [kind, describe] of Object.entries(DESCRIPTIONS)) {
    if (signs[kind] === undefined) continue;
    const fitting = candidates.filter((element) => shortHash(describe(element, copy)) === signs[kind]);
    if (fitting.length === 1) return fitting[0];
  }
  return undefined;
}

/** Where an element stands, counted among those with its tag at each level. */
export function placeOf(element: Element, copy: ParsedCopy): string {
  return lineageOf(element, copy)
    .map((one) => `${one.localName}${one.parentElement ? '' : '^'}${siblingsOf(one).get(one)}`)
    .join(' ');
}

const elementsByTag = new WeakMap<ParsedCopy, Map<string, Element[]>>();

function elementsNamed(tag: string, copy: ParsedCopy): Element[] {
  const byTag = elementsByTag.getOrInsertComputed(copy, () => Map.groupBy(elementsOf(copy), (one) => one.localName));
  return byTag.get(tag) ?? [];
}

const siblingsByParent = new WeakMap<Node, Map<string, Map<Element, number>>>();

/** The elements with this one's tag and parent, each with its number. */
function siblingsOf({ parentNode: parent, localName: tag }: Element): Map<Element, number> {
  if (!parent) return new Map();
  return siblingsByParent.getOrInsert(parent, new Map()).getOrInsertComputed(tag, () => {
    const siblings = Array.from(parent.children).filter(({ localName }) => localName === tag);
    return new Map(siblings.map((sibling, place) => [sibling, place]));
  });
}

/** The element and its ancestors, innermost first. */
function lineageOf(element: Element, copy: ParsedCopy): Element[] {
  const lineage: Element[] = [];
  for (let one: Element | undefined = element; one; one = copy.parentOf(one)) lineage.push(one);
  return lineage;
}

function classesOf(element: Element): string {
  return element.getAttribute('class') ?? '';
}

function nameOf(element: Element): string {
  // The classes of the root and the body tell of the browser and the page's state.
  if (element.matches('html, body')) return element.localName;
  return `${element.localName}#${element.getAttribute('id') ?? ''}.${element.classList[0] ?? ''}`;
}

const wordsByElement = new WeakMap<Element, string>();

/** The start of its text without the numbers, which are what changes most. Empty if it has no letters. */
function wordsOf(element: Element): string {
  return wordsByElement.getOrInsertComputed(element, () => {
    const start = collapseSpace(element.textContent.trimStart().slice(0, 10 * DESCRIBED_CHARACTERS));
    const words = start.replace(/\p{N}+(?:[.,:]\p{N}+)*/gu, '#').slice(0, DESCRIBED_CHARACTERS);
    return /\p{L}/u.test(words) ? words : '';
  });
}
