/** Reads a copy as a reader would. Searching, the store's "unchanged" and every comparison start from this. */
import { collapseSpace, joinedAcrossLines } from '../extract/text.ts';
import { withoutTracking } from '../model/address/page-key.ts';
import type { Passage } from '../model/automatic/comparison.ts';
import { advertsIn } from './noise/adverts.ts';
import { oneOf } from './one-of.ts';
import { type Additions, type CopyStyles, styleReader } from './reading/copy-styles.ts';
import { type ParsedCopy, type Root, shadowRootIn } from './reading/parse-copy.ts';
import { MAY_SHOW_PICTURE, sourcesOf } from './reading/picture-sources.ts';
import { ariaTickOf, FIELD, stateOf, struck } from './reading/shown-state.ts';
import { isGapBetween } from './reading/word-gaps.ts';

const UNREAD = /^(head|script|style|title|desc|datalist|rt|rp|stillpage-(source|notes?))$/;
const IN_LINE = oneOf(`
  a abbr b bdi bdo cite code del dfn em font i ins kbd mark q rb ruby s samp small span strike strong sub sup time u
  var wbr
`);
const BLOCK = oneOf(`
  address article aside blockquote body caption d[dlt] details div figcaption figure footer form h[1-6r]
  header li main nav [ou]l p pre section summary table tr
`);
const STRUCK = /^(s|del|strike)$/;
/** schema.org's names for how often a page was viewed, liked or commented on. */
const COUNT_PROPERTY = /^(userInteractionCount|interactionCount|commentCount)$/;

/** The few elements whose attributes are worth reading. */
const SAYS_MORE = `${MAY_SHOW_PICTURE}, s, del, strike, [style*=line-through], [aria-checked], time, [itemprop]`;

export interface ArchiveText {
  /** What a search finds: the words of each passage. */
  paragraphs: string[];
  passages: Passage[];
}

export interface ReadOptions {
  /** False leaves out what style sheets add. */
  withSheets?: boolean;
  /** Each of these begins and ends a passage. */
  picked?: ReadonlySet<Element>;
}

/** What an element hands down to those within it. */
interface Setting extends Pick<Passage, 'kind' | 'element' | 'isAdvert' | 'isPicked'> {
  styles: CopyStyles;
  isStruck: boolean;
}

export function readArchive(copy: ParsedCopy, title: string, options: ReadOptions = {}): ArchiveText {
  const { withSheets = true, picked } = options;
  const stylesOf = styleReader(withSheets);
  const [adverts, sayingMore] = [new Set<Element>(), new Set<Element>()];
  const paragraphs: string[] = [];
  const passages: Passage[] = [];
  /** The passage that is being read: its words alone, and with the signs for what else shows. */
  let [words, shown] = ['', ''];
  let links: string[] = [];
  let figures: Element[] = [];
  /** The text that the next would run on from. */
  let textBefore: Text | undefined;

  function enter(root: Root): CopyStyles {
    for (const advert of advertsIn(root)) adverts.add(advert);
    for (const element of root.querySelectorAll(SAYS_MORE)) sayingMore.add(element);
    return stylesOf(root);
  }

  function write(text: string, { isStruck }: Setting): void {
    words += text;
    shown += isStruck ? struck(text) : text;
  }

  function endPassage({ kind, element, isAdvert, isPicked }: Setting): void {
    if (!shown) return;
    const text = collapseSpace(joinedAcrossLines(shown));
    const paragraph = words === shown ? text : collapseSpace(joinedAcrossLines(words));
    words = shown = '';
    if (paragraph) paragraphs.push(paragraph);
    if (!text) return;
    passages.push({ kind, text, links, figures, element, isAdvert, isPicked });
    [links, figures] = [[], []];
  }

  function readChildren(parent: Node, setting: Setting): void {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) {
        const gap = textBefore && isGapBetween(textBefore, node, setting.styles) ? ' ' : '';
        write(gap + node.data, setting);
        textBefore = node;
      } else if (node instanceof Element && !UNREAD.test(node.localName)) readElement(node, setting);
    }
  }

  function readElement(element: Element, outer: Setting): void {
    const tag = element.localName;
    // The checkboxes that open a copy's folds are ours.
    if (tag === 'input' && element.hasAttribute('data-sp-switch')) return;
    const isPicked = picked?.has(element) ?? false;
    const isAdvert = !outer.isAdvert && adverts.has(element);
    const isBlock = isPicked || isAdvert || BLOCK.test(tag);
    const added = outer.styles.additions.get(element);
    const saysMore = added !== undefined || sayingMore.has(element);
    let setting = outer;
    if (isBlock) {
      endPassage(outer);
      const marks = isPicked ? { isPicked, isAdvert: false } : { isAdvert: isAdvert || outer.isAdvert };
      setting = { ...outer, ...marks, element, kind: kindOf(tag) ?? outer.kind };
    }
    if (saysMore && !outer.isStruck && isStruck(element, added, outer.styles)) setting = { ...setting, isStruck: true };

    const isInLine = IN_LINE.test(tag);
    if (!isInLine) endWord();
    // An empty cell tells which column a value is in.
    if ((tag === 'td' || tag === 'th') && element.previousElementSibling) shown += '| ';
    const [passagesBefore, lengthBefore] = [passages.length, shown.length];
    if (saysMore) readAttributes(element, added, setting);
    if (FIELD.test(tag)) readField(element, setting);
    shown += added?.before ?? '';
    readContent(element, setting);
    shown += added?.after ?? '';
    if (tag === 'a' || tag === 'area') readLink(element, passages.length > passagesBefore, lengthBefore);
    if (!isInLine) endWord();
    if (isBlock) endPassage(setting);
  }

  function endWord(): void {
    textBefore = undefined;
    if (!shown) return;
    words += ' ';
    shown += ' ';
  }

  function readContent(element: Element, setting: Setting): void {
    const root = element.localName === 'iframe' ? copy.frameIn(element) : shadowRootIn(element);
    if (root) {
      const styles = enter(root);
      if (root instanceof ShadowRoot) addPictures(element, styles.additions.get(element)?.pictures ?? [], setting);
      readChildren(root, { ...setting, styles });
    }
    if (element.localName !== 'iframe') readChildren(element, setting);
  }

  function readAttributes(element: Element, added: Additions | undefined, setting: Setting): void {
    addPictures(element, [...sourcesOf(element, setting.styles), ...(added?.pictures ?? [])], setting);
    shown += ariaTickOf(element);
    if (element.localName === 'time' || COUNT_PROPERTY.test(element.getAttribute('itemprop') ?? ''))
      figures.push(element);
  }

  function addPictures(element: Element, sources: string[], { isAdvert, isPicked }: Setting): void {
    for (const source of sources) {
      const text = collapseSpace(element.getAttribute('alt') ?? element.getAttribute('aria-label') ?? '');
      passages.push({ kind: 'picture', text, source, links: [], figures: [], element, isAdvert, isPicked });
    }
  }

  function readField(field: Element, setting: Setting): void {
    const { signs, value } = stateOf(field);
    if (signs) shown += `${signs} `;
    if (value) write(`${value} `, setting);
  }

  /** A link belongs to the passage that it stands in, or else to the last one within it. */
  function readLink(link: Element, holdsPassages: boolean, lengthBefore: number): void {
    const target = link.getAttribute('href');
    if (!target) return;
    const hasText = shown.slice(lengthBefore).trim() !== '';
    // An icon that is drawn with borders still needs a passage.
    if (!hasText && !holdsPassages) shown += '↗';
    const last = holdsPassages && !hasText ? passages.at(-1) : undefined;
    (last?.links ?? links).push(withoutTracking(target));
  }

  const { documentElement, head } = copy.page;
  const plain = { element: documentElement, isAdvert: false, isPicked: false };
  const setting: Setting = { ...plain, kind: 'text', styles: enter(copy.page), isStruck: false };
  readChildren(copy.page, setting);
  endPassage(setting);
  keepClassifieds(passages);
  const titled: Passage = { ...plain, kind: 'title', text: title, links: [], figures: [], element: head };
  return { paragraphs, passages: [titled, ...passages] };
}

function kindOf(tag: string): Passage['kind'] | undefined {
  if (/^h[1-6]$/.test(tag)) return 'heading';
  return /^(li|dd|tr)$/.test(tag) ? 'item' : undefined;
}

function isStruck(element: Element, added: Additions | undefined, styles: CopyStyles): boolean {
  const isByTag = STRUCK.test(element.localName);
  if (!isByTag && !added?.mayBeStruck && !element.getAttribute('style')?.includes('line-through')) return false;
  const line = styles.declared(element, 'text-decoration-line');
  return line === '' || line.includes('line-through');
}

/** On a page that is mostly adverts, they are what the reader came for. */
function keepClassifieds(passages: Passage[]): void {
  const lengthOf = (some: Passage[]): number => some.reduce((sum, { text }) => sum + text.length, 0);
  const adverts = passages.filter(({ isAdvert }) => isAdvert);
  if (lengthOf(adverts) * 2 > lengthOf(passages)) for (const advert of adverts) advert.isAdvert = false;
}

/** All that is compared of a passage. `picture` stands for the bytes of one. */
export function gistOf({ kind, text, links, element }: Passage, picture = ''): string {
  // The line feed keeps the title apart from a heading with the same words.
  if (kind === 'title') return `${text}\n`;
  if (kind !== 'picture') return [text, ...links].join('\n');
  // A tick says something by the column that it is in.
  const column = element.closest<HTMLTableCellElement>('td, th')?.cellIndex ?? '';
  return [`${picture}x${column}`, ...links].join('\n');
}
