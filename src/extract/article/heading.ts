import type { DefuddleResponse } from 'defuddle';
import { textOf } from '../text.ts';
import { isIllustration } from './pictures.ts';
import { isBefore, lengthOf, PARAGRAPH } from './prose.ts';
import { HIDDEN } from './unseen.ts';

const SITE_NAME = 'body > header *, [role=banner] *, a[href="/"] *, :has(> a[href="/"])';

/**
 * The heading whose text is in the page's title, or else the article's only `h1`. The site's name, often an `h1` too,
 * is not taken.
 */
export function headlineOf(
  document: Document,
  { title, site }: DefuddleResponse,
  root: Element | undefined,
): Element | undefined {
  const [name, tabTitle] = [lettersOf(title), lettersOf(document.title)];
  const isQuoted = (heading: Element): boolean => {
    const text = lettersOf(headingText(heading));
    if (text === '') return false;
    if (text === name) return true;
    if (text === lettersOf(site) || !tabTitle.includes(text)) return false;
    const opensTitle = tabTitle.startsWith(text) && heading.localName === 'h1' && !heading.matches(SITE_NAME);
    const isMostOfName = text.length * 2 > name.length;
    const isInArticle = root?.contains(heading) === true;
    return isMostOfName || (opensTitle && (isInArticle || !tabTitle.includes(name)));
  };
  const inside = [...(root?.querySelectorAll('h1') ?? [])].filter(
    (heading) => lengthOf(heading) > 0 && !heading.matches(SITE_NAME) && !heading.closest(HIDDEN),
  );
  const lesser = [...document.querySelectorAll('h2:not(nav *, aside *)')];
  return (
    [...inside, ...document.querySelectorAll('h1')].find(isQuoted) ??
    lesser.find((heading) => lettersOf(headingText(heading)) === name && name !== '') ??
    (inside.length === 1 ? inside[0] : lesser.find(isQuoted))
  );
}

export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

/** Without the sign that links to the heading itself. */
export function headingText(heading: Element): string {
  return textOf(heading).replace(/\s*[¶§🔗\p{Co}]$|\s+#$/u, '');
}

/** The summary that a page shows under its headline. */
export function standfirstOf(headline: Element | undefined, description: string): string | undefined {
  const next = headline?.nextElementSibling;
  const isNamed = /standfirst|subtitle|sub-?head|\bdek|lede|lead|summary|perex|chapo/i.test(
    next?.getAttribute('class') ?? '',
  );
  const nearby = headline?.parentElement?.querySelectorAll('p, h2, :scope > div') ?? [];
  const summary = isNamed ? next : [...nearby].slice(0, 10).find((block) => textOf(block) === description.trim());
  return summary && !summary.closest(HIDDEN) ? textOf(summary) : undefined;
}

/** The picture between the headline and the text, which many sites keep outside the article's body. */
export function coverOf(headline: Element | undefined, kept: Node[]): Element | undefined {
  const text = kept.find((node) => lengthOf(node) >= PARAGRAPH && !node.contains(headline ?? null)) ?? kept[0];
  if (!headline || !text) return undefined;
  const cover = [...headline.ownerDocument.images].find(
    (image) =>
      isBefore(headline, image) &&
      isBefore(image, text) &&
      isIllustration(image) &&
      !image.closest(`aside, nav, ${HIDDEN}`),
  );
  if (!cover || kept.some((node) => node.contains(cover))) return undefined;
  return cover.closest('figure') ?? cover;
}
