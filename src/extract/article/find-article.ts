import type { PageKind } from '../../model/save.ts';
import { collapseSpace } from '../text.ts';
import { labelledChatTurns } from './chat.ts';
import { hasBlankFormula } from './formulas.ts';
import { coverOf, headingText, headlineOf, standfirstOf } from './heading.ts';
import { mainContentOf } from './main-content.ts';
import { opinionsOn } from './opinions.ts';
import { wrapCaptions } from './pictures.ts';
import { preparePage } from './prepare-page.ts';
import { teasersIn } from './prompts-and-teasers.ts';
import { BLOCKS, HEADINGS, lengthOf, MEDIA } from './prose.ts';
import { pruned, rootOf, unwrapped } from './prune.ts';
import { HIDDEN } from './unseen.ts';

export interface Article {
  /** Holds the page's own elements, with everything that is not the article taken out. */
  content: Element;
  title: string;
  standfirst?: string;
  author?: string;
  published?: string;
  language?: string;
  direction: string;
  /** Absent for an article, a manual and the like. */
  kind?: PageKind;
  /** The content may lack much of the page's main text, or lacks a formula. */
  isPartial: boolean;
}

const OPENING_BLOCKS = 8;
const BY = /^(written |posted )?by\b:?\s*/i;

/**
 * Takes the article out of a document, which is destroyed by that. The elements that a rule has `chosen`, if any, are
 * its content.
 */
export function findArticle(document: Document, url: string, chosen: Element[] = []): Article {
  preparePage(document, { keepsOtherStories: chosen.length > 0 });
  const given = chosen.length > 0 ? chosen : labelledChatTurns(document);
  const opinions = opinionsOn(document, url);
  const { defuddle } = opinions;
  const guess = given.length > 0 ? undefined : mainContentOf(document, url, opinions);
  const root = guess ? rootOf(guess.nodes) : given[0];
  const headline = headlineOf(document, defuddle, root);
  const title = headline ? headingText(headline) : defuddle.title || document.title;
  const standfirst = standfirstOf(headline, defuddle.description);
  const inherited = (name: string): string | undefined =>
    (root ?? document.body).closest(`[${name}]`)?.getAttribute(name) || undefined;
  const [language, direction] = [inherited('lang'), inherited('dir')];

  const content = document.createElement('div');
  if (!guess) content.append(...given.flatMap(unwrapped));
  else if (root) {
    const cover = coverOf(headline, guess.nodes);
    content.append(...(cover ? [cover] : []));
    content.append(...pruned(root, guess.nodes));
  }
  const author = defuddle.author.replace(BY, '') || undefined;
  const published = /\d{4}/.test(defuddle.published) ? defuddle.published : undefined;
  removeHidden(content);
  const kind = chosen.length === 0 && !guess ? 'thread' : guess?.kind;
  // A thread's first post needs its writer and date as much as the others do.
  removeRepeats(content, kind === 'thread' ? [title] : [title, author, published]);
  wrapCaptions(content);
  if (guess && !kind) for (const teaser of teasersIn(content, url)) teaser.remove();
  if (guess) removeEmptyEnd(content);
  const text = collapseSpace(content.textContent);
  return {
    content,
    title,
    standfirst: standfirst && !text.includes(standfirst) ? standfirst : undefined,
    author,
    published,
    language: language ?? (defuddle.language || undefined),
    direction: direction ?? textDirectionOf(text),
    kind,
    isPartial: guess?.isPartial === true || hasBlankFormula(content),
  };
}

function removeHidden(content: Element): void {
  for (const hidden of content.querySelectorAll(`:scope > * :is(${HIDDEN}), [role=tooltip]`)) {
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
