import { chapterKey } from '../../model/address/post-address.ts';
import type { ChapterLink } from '../../model/series/series.ts';
import { HEADINGS } from '../article/prose.ts';
import { withoutRepeats } from '../chapter-number.ts';
import { hitOf, type Mention } from '../lists.ts';
import { linkTitle } from './link-title.ts';

const LISTS = ['ul', 'ol', 'dl', 'table', 'select'];
/** A row and what wraps its link often have classes of their own, such as odd, new or read. Those are ignored. */
const ROW_DEPTH = 3;
export const AROUND_THE_CONTENT =
  'nav, header, footer, aside, [role="navigation"], [role="banner"], [role="contentinfo"]';
export const NOT_A_PAGE =
  /\.(jpe?g|png|gif|webp|avif|svg|pdf|epub|cbz|zip|gz|xz|rar|7z|mp[34]|webm|rss|atom|exe|dmg)$/i;

/** One of the places where a page is linked to. */
export interface PlacedLink extends ChapterLink {
  element: Element;
  /** The elements around it, which the links of one list have in common. */
  domPath: string;
}

/** Every link to a page, in document order. A page may have several. */
export function placeLinks(mentions: Mention[]): PlacedLink[] {
  const domPathOf = domPathFinder();
  const pages = mentions.filter(({ url }) => !NOT_A_PAGE.test(new URL(url).pathname));
  const addresses = new Map(pages.flatMap(({ url, elements }) => elements.map((link) => [link, chapterKey(url)])));
  const placed = Array.from(addresses, ([element, url]) => {
    const parentLink = parentLinkOf(element);
    const under = parentLink && addresses.get(parentLink);
    return {
      url,
      title: linkTitle(element),
      under: under === url ? undefined : under,
      element,
      domPath: domPathOf(element),
    };
  });
  return placed.sort(inPageOrder);
}

export function inPageOrder({ element: one }: PlacedLink, { element: other }: PlacedLink): number {
  return one.compareDocumentPosition(other) & one.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}

/** Groups links by their DOM paths and their kinds of address. A page may be in several groups, but only once in each. */
export function groupLinks(links: PlacedLink[]): PlacedLink[][] {
  const alike = Map.groupBy(links, ({ domPath, url }) => `${new URL(url).host} ${domPath}`);
  return [...alike.values()].map(eachPageOnce).flatMap(splitColumns);
}

function eachPageOnce(links: PlacedLink[]): PlacedLink[] {
  const byPage = Map.groupBy(links, ({ url }) => url);
  const titleOf = ({ url, element }: PlacedLink): string =>
    titleAmong(byPage.get(url) ?? []) ?? hitOf({ url, elements: [element] }).title;
  return withoutRepeats(links.map((link) => ({ ...link, title: titleOf(link) })));
}

/** A card often has a thumbnail link and then a text link. */
function titleAmong(links: PlacedLink[]): string | undefined {
  const titled = links.filter(({ title }) => title);
  return (titled.find(({ element }) => element.textContent.trim()) ?? titled[0])?.title;
}

/** Where a link stands, as the path to it. The levels of a nested list, and lists side by side, count as one place. */
function domPathFinder(): (link: Element) => string {
  // Asked once for each table, or a table of n chapters would be searched n times.
  const isListByElement = new Map<Element, boolean>();
  const isList = (element: Element): boolean => {
    if (!LISTS.includes(element.localName)) return false;
    if (!isListByElement.has(element)) isListByElement.set(element, !isLayout(element));
    return isListByElement.get(element) === true;
  };
  return (link) => {
    const ancestors: Element[] = [];
    for (let parent = link.parentElement; parent; parent = parent.parentElement) ancestors.unshift(parent);
    const listDepth = ancestors.findIndex(isList);
    const path = listDepth < 0 ? ancestors : ancestors.slice(0, listDepth + 1);
    const namedDepth = listDepth < 0 ? path.length - ROW_DEPTH : path.length;
    const isAside = link.closest(AROUND_THE_CONTENT) !== null;
    // In a list of cards, each has one link as its heading among many others.
    const isHeading = link.closest(HEADINGS) !== null;
    return [
      isAside,
      isHeading,
      ...path.map((step, depth) => step.localName + (depth < namedDepth ? nameOf(step) : '')),
    ].join(' ');
  };
}

/** In a nested list, the link of the item that this link's list belongs to. */
function parentLinkOf(link: Element): Element | undefined {
  const list = link.closest('ul, ol, dl');
  const holder = list?.parentElement?.closest('li, dd');
  const item = holder?.localName === 'dd' ? holder.previousElementSibling : holder;
  const parentLink = item?.querySelector('a[href]');
  return parentLink && parentLink.closest('li, dt') === item ? parentLink : undefined;
}

function nameOf(element: Element): string {
  return `.${element.classList[0] ?? element.id}`.replace(/\d+/g, '');
}

function isLayout(list: Element): boolean {
  return list.localName === 'table' && list.querySelector(LISTS.join()) !== null;
}

/** Rows that each link to a chapter and to, say, its uploader: kinds of address that alternate are separate lists. */
function splitColumns(group: PlacedLink[]): PlacedLink[][] {
  const addressKinds = group.map(({ url }) => addressKindOf(new URL(url)));
  const columns = [...Map.groupBy(group, (_, index) => addressKinds[index]).values()];
  const changes = addressKinds.filter((shape, index) => index > 0 && shape !== addressKinds[index - 1]).length;
  const longest = Math.max(...columns.map(({ length }) => length));
  const alternates = changes > columns.length && columns.length <= longest;
  return alternates ? columns : [group];
}

/** The same for the addresses of one kind of page. */
export function addressKindOf({ pathname, search }: URL): string {
  const [first = '', ...rest] = pathname.split('/').filter(Boolean);
  // Not searchParams.keys(), over which a content script in Firefox cannot iterate.
  return [rest.length > 0 ? first.replace(/\d+/g, '') : '', rest.length, search.replace(/=[^&]*/g, '')].join();
}
