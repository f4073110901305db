import { addressKey } from '../model/library-page.ts';
import type { ChapterLink } from '../model/series.ts';
import { chapterNumberIn } from './chapter-number.ts';
import { hitOf, type Mention } from './lists.ts';

const LISTS = ['ul', 'ol', 'dl', 'table'];
/** A row and what wraps its link often have classes of their own: odd, new, read. */
const ROW_DEPTH = 3;
export const AROUND_THE_CONTENT =
  'nav, header, footer, aside, [role="navigation"], [role="banner"], [role="contentinfo"]';
export const NOT_A_PAGE =
  /\.(jpe?g|png|gif|webp|avif|svg|pdf|epub|cbz|zip|gz|xz|rar|7z|mp[34]|webm|rss|atom|exe|dmg)$/i;

/** A page that is linked to, at the place where it stands among the most links like it. */
export interface PlacedLink extends ChapterLink {
  element: Element;
  setting: string;
}

/**
 * One link for each other page, in document order. A chapter that is also behind a "Latest" button takes its place and
 * title from the list.
 */
export function placeLinks(mentions: Mention[], pageUrl: string): PlacedLink[] {
  const settingOf = settingFinder();
  const links = mentions
    .filter(({ url }) => addressKey(url) !== addressKey(pageUrl) && !NOT_A_PAGE.test(new URL(url).pathname))
    .flatMap(({ url, elements }) =>
      elements.map((element) => ({ url: addressKey(url), element, setting: settingOf(element) })),
    );
  const pagesIn = new Map<string, Set<string>>();
  for (const { setting, url } of links) pagesIn.set(setting, (pagesIn.get(setting) ?? new Set<string>()).add(url));
  const company = ({ setting }: { setting: string }): number => pagesIn.get(setting)?.size ?? 0;

  const addresses = new Map(links.map(({ element, url }) => [element, url]));

  const placed = Array.from(
    Map.groupBy(links, ({ url }) => url),
    ([url, twins]) => {
      const ranked = twins.toSorted((one, other) => company(other) - company(one));
      const elements = ranked.map(({ element }) => element) as Mention['elements'];
      const head = headOf(elements[0]);
      const under = head && addresses.get(head);
      return { ...hitOf({ url, elements }), under, element: elements[0], setting: ranked[0]?.setting ?? '' };
    },
  );
  return placed.sort((one, other) =>
    one.element.compareDocumentPosition(other.element) & one.element.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
  );
}

/** Links that stand alike and lead to alike places, the likeliest list of chapters first. */
export function groupLinks(links: PlacedLink[], pageUrl: string): PlacedLink[][] {
  const groups = [...Map.groupBy(links, ({ setting, url }) => `${new URL(url).host} ${setting}`).values()];
  const ownHost = URL.parse(pageUrl)?.host;
  const worth = ({ url, title, element }: PlacedLink): number =>
    (new URL(url).host === ownHost ? 1 : 0.3) *
    (element.closest(AROUND_THE_CONTENT) ? 0.3 : 1) *
    (chapterNumberIn(title) ? 3 : 1);
  return groups
    .flatMap(splitColumns)
    .map((group) => ({ group, score: group.reduce((sum, link) => sum + worth(link), 0) }))
    .sort((one, other) => other.score - one.score)
    .map(({ group }) => group);
}

/** Where a link stands, as the path to it. The levels of a nested list, and lists side by side, count as one place. */
function settingFinder(): (link: Element) => string {
  // Asked once for each table, or a table of n chapters would be searched n times.
  const verdicts = new Map<Element, boolean>();
  const isList = (element: Element): boolean => {
    if (!LISTS.includes(element.localName)) return false;
    if (!verdicts.has(element)) verdicts.set(element, !isLayout(element));
    return verdicts.get(element) === true;
  };
  return (link) => {
    const ancestors: Element[] = [];
    for (let parent = link.parentElement; parent; parent = parent.parentElement) ancestors.unshift(parent);
    const list = ancestors.findIndex(isList);
    const path = list < 0 ? ancestors : ancestors.slice(0, list + 1);
    const named = list < 0 ? path.length - ROW_DEPTH : path.length;
    const isAside = link.closest(AROUND_THE_CONTENT) !== null;
    return [isAside, ...path.map((step, depth) => step.localName + (depth < named ? nameOf(step) : ''))].join(' ');
  };
}

/** In a nested list, the link of the item that this link's list belongs to. */
function headOf(link: Element): Element | undefined {
  const list = link.closest('ul, ol, dl');
  const holder = list?.parentElement?.closest('li, dd');
  const item = holder?.localName === 'dd' ? holder.previousElementSibling : holder;
  const head = item?.querySelector('a[href]');
  return head && head.closest('li, dt') === item ? head : undefined;
}

function nameOf(element: Element): string {
  return `.${element.classList[0] ?? element.id}`.replace(/\d+/g, '');
}

function isLayout(list: Element): boolean {
  return list.localName === 'table' && list.querySelector(LISTS.join()) !== null;
}

/** Rows that each link to a chapter and to, say, its uploader: kinds of address that alternate are separate lists. */
function splitColumns(group: PlacedLink[]): PlacedLink[][] {
  const shapes = group.map(({ url }) => shapeOf(new URL(url)));
  const columns = [...Map.groupBy(group, (_, index) => shapes[index]).values()];
  const changes = shapes.filter((shape, index) => index > 0 && shape !== shapes[index - 1]).length;
  const longest = Math.max(...columns.map(({ length }) => length));
  const alternates = changes > columns.length && columns.length <= longest;
  return alternates ? columns : [group];
}

function shapeOf({ pathname, search }: URL): string {
  const [first = '', ...rest] = pathname.split('/').filter(Boolean);
  // Not searchParams.keys(), over which a content script in Firefox cannot iterate.
  return [rest.length > 0 ? first.replace(/\d+/g, '') : '', rest.length, search.replace(/=[^&]*/g, '')].join();
}
