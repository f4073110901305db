import { orNothing } from '../../model/or-nothing.ts';
import type { Work } from '../../model/series/series.ts';
import { headingText } from '../article/heading.ts';
import { isBefore } from '../article/prose.ts';
import { namesChapter } from '../chapter-number.ts';
import { extractField } from '../field.ts';
import { imageAddress } from '../lists.ts';
import { baseOf, resolveUrl } from '../resolve-url.ts';
import { collapseSpace, textOf, textPieces } from '../text.ts';

const NOT_OF_THE_WORK =
  'nav, aside, footer, select, label, [id*=comment i], [id*=sidebar i]:not(body), .sidebar, .comments';
const SITE_NAME =
  '[id*=logo i], [class*=logo i], :has(> a[href="/"], [rel=home], .logo), [class*=site-title], #site-title';
const CONTENTS =
  '(?:table of contents|contents|chapter (?:index|list)|all chapters|chapters|index|toc|threadmarks|archives?|home|目[次录錄])';
const ONLY_CONTENTS = new RegExp(`^${CONTENTS}$`, 'i');
const AROUND_TITLE = new RegExp(
  String.raw`^${CONTENTS}(?: for:?| of|:) |(?:\s*[:–—-])?\s+(?:table of contents|chapter (?:index|list))$`,
  'gi',
);
const TITLE_PARTS = /\s+[|–—·•»:-]+\s+|[_｜]/;
const AUTHOR_WORD = String.raw`(?:authors?|author\(s\)|writer|creator|written by|auteur(?:\(s\))?|autor(?:e|a|\(es\))?|автор|tác giả|作\s*者|著者|작가)`;
const AUTHOR_LABEL = new RegExp(String.raw`^(?:${AUTHOR_WORD}\s*(?:[:：]|$)|by\b\s*:?)\s*(.*)`, 'isu');
const TAGLINE = /\b(?:serial|novel|story|comic|book|written) by (\p{Lu}[\p{L}.'-]*(?: \p{Lu}[\p{L}.'-]*){0,3})/u;
const WORK_TYPE = /Book|Series|Comic|CreativeWork/;
const NO_COVER = /blank|logo|default|placeholder|favicon|no[-_]?(image|cover)/i;
const LONGEST_NAME = 80;

/** Reads a field of the page by its selector. */
type ReadField = (selector: string) => string | undefined;

/** What a page says about the work that it lists, or is a chapter of. */
export function workDetails(document: Document, url: string): Work {
  const field: ReadField = (selector) => {
    const result = extractField(document, url, selector);
    return result.status === 'found' ? result.value : undefined;
  };
  const data = linkedData(document);
  const title = field('meta:og:novel:book_name') ?? data.name ?? shownTitle(document, field) ?? new URL(url).hostname;
  // `meta:author` comes last, since it often names the site's owner.
  const author =
    field('meta:og:novel:author') ??
    data.author ??
    shownAuthor(document) ??
    field('meta:books:author') ??
    field('meta:author');
  const base = baseOf(document, url);
  const covers = [
    data.image,
    field('meta:og:image'),
    ...coverImages(document, title).map((image) => imageAddress(image, base)),
  ];
  const cover = covers
    .map((address) => resolveUrl(address ?? '', base))
    .find((address) => address && !NO_COVER.test(new URL(address).pathname));
  return { url, title, author, cover, language: field('css:html@lang') };
}

/** The first part that the title elements of two chapters have in common. */
export function sharedTitle(one: string, other: string): string | undefined {
  const parts = other.split(TITLE_PARTS);
  return one.split(TITLE_PARTS).find((part) => parts.includes(part));
}

/** From the page's JSON-LD, where that describes a work and not just a web page. */
function linkedData(document: Document): { name?: string; author?: string; image?: string } {
  type Thing = Record<string, unknown> | null | undefined;
  const things = [...document.querySelectorAll('script[type="application/ld+json"]')]
    .flatMap<Thing>(({ textContent }) => orNothing(() => JSON.parse(textContent) as Thing | Thing[]))
    .flatMap((thing) => (thing?.['@graph'] ?? thing) as Thing[]);
  const work = things.find((thing) => WORK_TYPE.test(JSON.stringify(thing?.['@type'] ?? '')));
  const textIn = (value: unknown, key: string): string | undefined => {
    const [first] = [value].flat();
    const text = typeof first === 'string' ? first : (first as Thing)?.[key];
    return typeof text === 'string' ? collapseSpace(text) || undefined : undefined;
  };
  return {
    name: textIn(work?.name, '@value'),
    author: textIn(work?.author, 'name'),
    image: textIn(work?.image, 'url'),
  };
}

/** The title element has the work's name among other words. A heading that it quotes tells where the name ends. */
function shownTitle(document: Document, field: ReadField): string | undefined {
  const site = field('meta:og:site_name');
  const titles = [field('meta:og:title'), document.title].map((title) =>
    collapseSpace(title ?? '').replace(AROUND_TITLE, ''),
  );
  const isName = (text: string): boolean => text.length > 1 && !ONLY_CONTENTS.test(text) && !namesChapter(text);
  const textsOf = (selector: string): string[] =>
    [...document.querySelectorAll(selector)]
      .filter((element) => !element.closest(NOT_OF_THE_WORK) && !element.matches(SITE_NAME))
      .map(headingText);
  const shown = textsOf('h1, h2, h3, b, strong, [class*=title i], [itemprop=name]')
    // A heading may hold a badge, such as "New".
    .concat(
      Array.from(document.querySelectorAll('h1:has(span)'), ({ lastChild }) =>
        collapseSpace(lastChild?.nodeValue ?? ''),
      ),
    )
    .map(nameIn)
    .filter((text) => isName(text) && text !== site);
  const headlines = textsOf('h1')
    .map(nameIn)
    .filter((text) => shown.includes(text));
  const opens = (text: string): boolean =>
    titles.some((title) => title.startsWith(text) && !/^[\p{sc=Latin}\d]/u.test(title.slice(text.length)));
  const isQuoted = (text: string): boolean => titles.some((title) => title.includes(text));
  const announced = textsOf('h1, h2').filter((text) => text.replace(AROUND_TITLE, '') !== text);
  const chapterHeading = textsOf('h1, h2').find(namesChapter) ?? '';
  const parts = titles.flatMap((title) => title.replace(chapterHeading, '').split(TITLE_PARTS)).map(collapseSpace);
  return (
    headlines.find(isQuoted) ??
    shown.filter(opens).sort((one, other) => other.length - one.length)[0] ??
    announced.map(nameIn).find(isName) ??
    headlines[0] ??
    parts.find(isName) ??
    site
  );
}

/** The work's name in a heading: without breadcrumbs, "Table of contents" or "by …". */
function nameIn(heading: string): string {
  const name = heading.split(/\s[❯›»>]\s/).at(-1) ?? '';
  const bare = name.replace(AROUND_TITLE, '');
  return bare === name ? name : bare.replace(/ by \S.*$/, '');
}

function shownAuthor({ body }: Document): string | undefined {
  const pieces = [...textPieces(body)].filter(
    ({ text, node }) => text.trim() && !node.parentElement?.closest(NOT_OF_THE_WORK),
  );
  const labelled = pieces.flatMap(({ text, node }, index) => {
    const [label, rest] = AUTHOR_LABEL.exec(text.trim()) ?? [];
    // A menu has an entry called "Authors".
    if (!label || (!rest && node.parentElement?.closest('a'))) return [];
    const following = pieces.slice(index + 1, index + 3).map((piece) => piece.text.replace(/^\s*[:：]/, '').trim());
    // Further labels may follow on the line.
    const name = collapseSpace((rest || following.find(Boolean) || '').split(/\u00a0{2}|\s{3}|\s[|/·]\s/)[0] ?? '');
    const isByline = /^by\b(?!\s*:)/i.test(label);
    const isSentence = isByline && rest !== '' && !/^(\p{Lu}\S*\s?){1,4}$|^\S+$/u.test(name);
    return name && name.length <= LONGEST_NAME && !isSentence ? { name, isByline } : [];
  });
  const declared = [...body.querySelectorAll('[rel~=author], [itemprop=author], .author:not(:has(div, p))')].find(
    (element) => !element.closest(NOT_OF_THE_WORK) && textOf(element) && textOf(element).length <= LONGEST_NAME,
  );
  return (
    (labelled.find(({ isByline }) => !isByline) ?? labelled[0])?.name ??
    (declared && textOf(declared).replace(/ \S+@\S+$/, '')) ??
    pieces.map(({ text }) => TAGLINE.exec(text)?.[1]?.replace(/\.$/, '')).find(Boolean)
  );
}

function coverImages(document: Document, title: string): Element[] {
  const images = [...document.images].filter((image) => !image.closest(NOT_OF_THE_WORK));
  const isNamed = (image: Element): boolean =>
    /cover|poster/i.test(
      [image, image.parentElement].map((one) => `${one?.id} ${one?.getAttribute('class')}`).join() +
        image.getAttribute('src'),
    );
  const heading = [...document.querySelectorAll('h1, h2, h3')].find((one) => textOf(one) === title);
  const card = heading?.parentElement?.parentElement?.parentElement;
  const isBesideTitle = (image: Element): boolean =>
    heading !== undefined &&
    card?.matches(':not(body, html)') === true &&
    card.contains(image) &&
    isBefore(image, heading);
  return [
    ...images.filter(({ alt }) => alt.trim() === title),
    ...images.filter(isNamed),
    ...images.filter(isBesideTitle),
  ];
}
