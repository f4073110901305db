import { makeElement } from '../make-element.ts';
import { collapseSpace } from '../text.ts';
import { footnotesIn } from './footnotes.ts';
import { hasBlankFormula, revealFormulas } from './formulas.ts';
import { coverOf, headingText, headlineOf, standfirstOf } from './heading.ts';
import { keepMoreOf } from './keep-more.ts';
import { type Kept, keepWhole } from './kept.ts';
import { opinionsOn } from './opinions.ts';
import { otherStoriesIn } from './other-stories.ts';
import { wrapCaptions } from './pictures.ts';
import { BLOCKS, HEADINGS, lengthOf, MEDIA } from './prose.ts';
import { keepRunningText, lacksPassage, passagesOf, runningTextOf } from './running-text.ts';
import { promptsIn, teasersIn } from './prompts-and-teasers.ts';
import { dropSurroundings } from './surroundings.ts';
import { HIDDEN, unfold } from './unseen.ts';

export interface Article {
  /** Holds the page's own elements, with everything that is not the article taken out. */
  content: Element;
  title: string;
  standfirst?: string;
  author?: string;
  published?: string;
  language?: string;
  direction: string;
  /** The page has a passage or a formula that the content lacks. */
  isPartial: boolean;
}

const OPENING_BLOCKS = 8;
const BY = /^(written |posted )?by\b:?\s*/i;

/**
 * Takes the article out of a document, which is destroyed by that. The elements that a rule has `chosen`, if any, are
 * its content.
 */
export function findArticle(document: Document, url: string, chosen: Element[] = []): Article {
  const isGuess = chosen.length === 0;
  revealFormulas(document.body);
  unfold(document);
  if (isGuess) for (const other of otherStoriesIn(document)) other.remove();
  if (isGuess) for (const prompt of promptsIn(document.body)) prompt.remove();
  const opinions = opinionsOn(document, url);
  const { defuddle, byDefuddle: kept, byReadability } = opinions;
  const paragraphs = isGuess && kept.size > 0 ? runningTextOf(document) : [];
  keepRunningText(paragraphs, opinions, kept);
  const root = chosen[0] ?? rootOf(document.body, kept);
  const passages = passagesOf(paragraphs, root);
  const headline = headlineOf(document, defuddle, root);
  const title = headline ? headingText(headline) : defuddle.title || document.title;
  const standfirst = standfirstOf(headline, defuddle.description);
  const inherited = (name: string): string | undefined =>
    (root ?? document.body).closest(`[${name}]`)?.getAttribute(name) || undefined;
  const [language, direction] = [inherited('lang'), inherited('dir')];

  const content = document.createElement('div');
  if (!isGuess) content.append(...chosen.flatMap(unwrapped));
  else if (root) content.append(...pruned(root, kept, byReadability, coverOf(headline, root)));
  // For some forums and social sites, Defuddle writes markup of its own.
  else content.append(...new DOMParser().parseFromString(defuddle.content, 'text/html').body.childNodes);
  const author = defuddle.author.replace(BY, '') || undefined;
  const published = /\d{4}/.test(defuddle.published) ? defuddle.published : undefined;
  removeHidden(content);
  removeRepeats(content, [title, author, published]);
  wrapCaptions(content);
  if (isGuess) for (const teaser of teasersIn(content, url)) teaser.remove();
  if (isGuess) removeEmptyEnd(content);
  const text = collapseSpace(content.textContent);
  return {
    content,
    title,
    standfirst: standfirst && !text.includes(standfirst) ? standfirst : undefined,
    author,
    published,
    language: language ?? (defuddle.language || undefined),
    direction: direction ?? textDirectionOf(text),
    isPartial: lacksPassage(content, passages) || hasBlankFormula(content),
  };
}

/** The innermost box around all that is kept. */
function rootOf(box: Element, kept: Kept): Element | undefined {
  if (!kept.has(box)) return undefined;
  const [only, another] = [...box.children].filter((child) => kept.has(child));
  const hasText = [...box.childNodes].some((node) => node instanceof Text && node.data.trim());
  const isWhole = box.matches('article, main, [role=main], pre, ol, ul, dl, table:has(th)');
  return only && !another && !hasText && !isWhole ? rootOf(only, kept) : box;
}

/** The article's nodes: its cover, the kept elements of the root, and the footnotes that stood elsewhere. */
function pruned(root: Element, kept: Kept, byReadability: Kept, cover: Element | undefined): Node[] {
  keepMoreOf(root, kept, byReadability);
  dropSurroundings(root, kept, byReadability.intersection(kept));
  const notes = keepFootnotes(root, kept);
  const footnotes = root.ownerDocument.createElement('aside');
  // Numbers are read before any note leaves its list.
  for (const note of notes.filter(isListItem))
    note.setAttribute('value', String([...(note.parentElement?.children ?? [])].indexOf(note) + 1));
  footnotes.append(...notes.map((note) => (isListItem(note) ? makeElement(root.ownerDocument, 'ol', {}, note) : note)));
  for (const part of [root, ...notes])
    for (const element of part.querySelectorAll('*')) if (!kept.has(element)) element.remove();
  return [cover ?? [], unwrapped(root), notes.length > 0 ? footnotes : []].flat();
}

/** Keeps the references in the kept text, and their notes. Returns the notes that stand outside the root. */
function keepFootnotes(root: Element, kept: Kept): Element[] {
  return footnotesIn(root.ownerDocument.body).flatMap(({ refs, parts }) => {
    const inText = refs.filter(({ parentElement: line }) => line && kept.has(line));
    if (inText.length === 0) return [];
    for (const element of [...inText, ...parts]) keepWhole(element, kept);
    return parts.filter((part) => !root.contains(part));
  });
}

const isListItem = (element: Element): boolean => element.localName === 'li';

/** Unwraps elements that are invalid outside their parents, such as a table's cell. */
function unwrapped(root: Element): Node[] {
  return root.matches('html, body, tbody, tr, td, li, aside')
    ? [...root.childNodes].flatMap((node) => (node instanceof Element ? unwrapped(node) : node))
    : [root];
}

function removeHidden(content: Element): void {
  for (const hidden of content.querySelectorAll(`:scope > * :is(${HIDDEN})`)) {
    // Some pages keep the whole article hidden until a script has run.
    if (!hidden.closest('svg, math') && hidden.textContent.length * 2 < content.textContent.length) hidden.remove();
  }
}

/** Removes opening lines that repeat the title, author or date, which the copy shows in its own heading. */
function removeRepeats(content: Element, shownInHeading: (string | undefined)[]): void {
  const opening = [...content.querySelectorAll(`${HEADINGS}, :is(p, div, address):not(:has(${BLOCKS}, img))`)]
    .filter(lengthOf)
    .slice(0, OPENING_BLOCKS);
  for (const text of shownInHeading) {
    const repeat = opening.find((block) => headingText(block).replace(BY, '') === text);
    repeat?.replaceWith(...anchorsIn(repeat));
  }
}

/** Removes a heading or a rule that ends the article because what followed it was dropped. */
function removeEmptyEnd(content: Element): void {
  for (const last of [...content.querySelectorAll('*')].reverse()) {
    if (last.nextSibling?.textContent?.trim() || last.matches(`${MEDIA}, math`)) return;
    const ending = last.closest(`${HEADINGS}, hr`);
    if (ending) ending.remove();
    else if (content.contains(last) && last.textContent.trim()) return;
  }
}

/** Links to the heading that the title replaces still need a target. */
function anchorsIn(heading: Element): Element[] {
  return [heading, ...heading.querySelectorAll('[id]')]
    .filter(({ id }) => id)
    .map(({ id }) => Object.assign(heading.ownerDocument.createElement('span'), { id }));
}

/** Many sites set the direction in CSS alone. Technical text in Arabic or Hebrew has much Latin in it. */
function textDirectionOf(text: string): 'ltr' | 'rtl' {
  const rightToLeft = text.match(/[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/gu)?.length ?? 0;
  return rightToLeft * 4 > text.length ? 'rtl' : 'ltr';
}
