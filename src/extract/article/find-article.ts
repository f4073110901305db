import type { DefuddleResponse } from 'defuddle';
import { collapseSpace } from '../text.ts';
import { revealFormulas } from './formulas.ts';
import { HEADINGS, lengthOf } from './prose.ts';
import { footnotesOf, HIDDEN, isIllustration, keepMoreOf } from './second-opinion.ts';

export interface Article {
  /** Holds the page's own elements, with everything that is not the article taken out. */
  content: Element;
  title: string;
  /** The summary that the page shows under its title. */
  standfirst?: string;
  author?: string;
  published?: string;
  language?: string;
}

const MARK = 'data-stillpage-index';

/**
 * Takes the article out of a document, which is of no further use. Defuddle only chooses elements here: its own
 * rewriting changes the text, adding spaces around links and dropping joiners, and loses the targets of links.
 */
export async function findArticle(document: Document, url: string, chosen: Element[] = []): Promise<Article> {
  revealFormulas(document);
  const elements = [document.body, ...document.body.querySelectorAll('*')];
  elements.forEach((element, index) => element.setAttribute(MARK, String(index)));
  const { default: Defuddle } = await import('defuddle');
  const verdict = new Defuddle(document, { url, useAsync: false, standardize: false }).parse();
  const extracted = new DOMParser().parseFromString(verdict.content, 'text/html').body;
  const survivors = Array.from(
    verdict.content.matchAll(new RegExp(` ${MARK}="(\\d+)"`, 'g')),
    ([, index]) => elements[Number(index)],
  ).filter((element) => element !== undefined);
  for (const element of elements) element.removeAttribute(MARK);

  const root = chosen[0] ?? commonAncestor(survivors);
  const headline = headlineOf(document, verdict, root);
  const title = headline ? headingText(headline) : verdict.title || document.title;
  const summary = standfirstOf(headline, verdict.description);
  const cover = coverOf(headline, root);
  const content = document.createElement('div');
  if (chosen.length > 0) {
    content.append(...chosen);
    for (const hidden of content.querySelectorAll(`:scope > * :is(${HIDDEN})`)) hidden.remove();
  } else if (root) {
    content.append(...pruned(root, survivors));
    if (cover && !content.contains(cover)) content.prepend(cover);
  } else {
    // For some forums and social sites, Defuddle writes markup of its own.
    content.append(...extracted.childNodes);
  }
  const first = content.querySelector(HEADINGS);
  if (first && (first === headline || headingText(first) === title)) first.replaceWith(...anchorsIn(first));
  return {
    content,
    title,
    standfirst: summary && !collapseSpace(content.textContent).includes(summary) ? summary : undefined,
    author: verdict.author || undefined,
    published: verdict.published || undefined,
    language:
      root?.closest('[lang]')?.getAttribute('lang') || document.documentElement.lang || verdict.language || undefined,
  };
}

function pruned(root: Element, survivors: Element[]): Node[] {
  const kept = new Set<Element>();
  for (const survivor of survivors) {
    for (let element: Element | null = survivor; element && !kept.has(element); element = element.parentElement)
      kept.add(element);
  }
  keepMoreOf(root, kept);
  const notes = footnotesOf(root, kept);
  const list = root.ownerDocument.createElement('aside');
  for (const note of notes) {
    if (note.localName === 'li' && note.parentElement)
      note.setAttribute('value', String([...note.parentElement.children].indexOf(note) + 1));
  }
  list.append(...notes.map((note) => (note.localName === 'li' ? inOwnList(note) : note)));
  for (const part of [root, ...notes])
    for (const element of part.querySelectorAll('*')) if (!kept.has(element)) element.remove();
  return [
    root.localName === 'body' || root.localName === 'td' ? [...root.childNodes] : root,
    notes.length > 0 ? list : [],
  ].flat();
}

function inOwnList(item: Element): Element {
  const list = item.ownerDocument.createElement('ol');
  list.append(item);
  return list;
}

function commonAncestor([first, ...others]: Element[]): Element | undefined {
  let ancestor = first;
  for (const other of others)
    while (ancestor && !ancestor.contains(other)) ancestor = ancestor.parentElement ?? undefined;
  return ancestor;
}

/** The heading that the title element quotes, or else the article's only top heading. A site's name is often one too. */
function headlineOf(
  document: Document,
  { title, site }: DefuddleResponse,
  root: Element | undefined,
): Element | undefined {
  const simple = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  const isQuoted = (heading: Element): boolean => {
    const [text, name] = [simple(headingText(heading)), simple(title)];
    return (
      text !== '' &&
      (text === name ||
        (text !== simple(site) && simple(document.title).includes(text) && text.length * 2 > name.length))
    );
  };
  const inside = [...(root?.querySelectorAll('h1') ?? [])].filter(
    (heading) => lengthOf(heading) > 0 && !heading.closest('body > header'),
  );
  const quoted = [...inside, ...document.querySelectorAll('h1'), ...document.querySelectorAll('h2')].find(isQuoted);
  return quoted ?? (inside.length === 1 ? inside[0] : undefined);
}

/** Without the sign that links to the heading itself. */
function headingText(heading: Element): string {
  return collapseSpace(heading.textContent).replace(/\s*[¶§🔗\p{Co}]$|\s+#$/u, '');
}

function standfirstOf(headline: Element | undefined, description: string): string | undefined {
  const next = headline?.nextElementSibling;
  const text = collapseSpace(next?.textContent ?? '');
  const isNamed = /standfirst|subtitle|sub-?head|dek|lede|lead|summary/i.test(next?.getAttribute('class') ?? '');
  return text && (isNamed || text === collapseSpace(description)) ? text : undefined;
}

/** The picture between the headline and the text, which many sites keep outside the article's body. */
function coverOf(headline: Element | undefined, root: Element | undefined): Element | undefined {
  const isBefore = (one: Element, other: Element): boolean =>
    one.compareDocumentPosition(other) === Node.DOCUMENT_POSITION_FOLLOWING;
  const pictures =
    headline && root
      ? [...root.ownerDocument.images].filter((image) => isBefore(headline, image) && isBefore(image, root))
      : [];
  const cover = pictures.find((picture) => isIllustration(picture) && !picture.closest('aside, nav'));
  return cover?.closest('figure') ?? cover;
}

/** Links to the heading that the title replaces still need a target. */
function anchorsIn(heading: Element): Element[] {
  return [heading, ...heading.querySelectorAll('[id]')]
    .filter(({ id }) => id)
    .map(({ id }) => Object.assign(heading.ownerDocument.createElement('span'), { id }));
}
