import { addressKey } from '../model/library-page.ts';
import { chapterNumberIn } from './chapter-number.ts';
import { type Hit, hitOf, type Mention } from './lists.ts';

const LISTS = ['ul', 'ol', 'dl', 'table'];
/** A row and what wraps its link often have classes of their own: odd, new, read. */
const ROW_DEPTH = 3;
const AROUND_THE_CONTENT = 'nav, header, footer, aside, [role="navigation"], [role="banner"], [role="contentinfo"]';
const NOT_A_PAGE = /\.(jpe?g|png|gif|webp|avif|svg|pdf|epub|cbz|zip|gz|xz|rar|7z|mp[34]|webm|rss|atom|exe|dmg)$/i;

/** A page that is linked to, at the place where it stands among the most links like it. */
export interface PlacedLink extends Hit {
  element: Element;
  setting: string;
}

/**
 * One link for each other page, in document order. A chapter that is also behind a "Latest" button takes its place and
 * title from the list.
 */
export function placeLinks(mentions: Mention[], pageUrl: string): PlacedLink[] {
  const links = mentions
    .filter(({ url }) => addressKey(url) !== addressKey(pageUrl) && !NOT_A_PAGE.test(new URL(url).pathname))
    .flatMap(({ url, elements }) =>
      elements.map((element) => ({ url: addressKey(url), element, setting: settingOf(element) })),
    );
  const pagesIn = new Map<string, Set<string>>();
  for (const { setting, url } of links) pagesIn.set(setting, (pagesIn.get(setting) ?? new Set<string>()).add(url));
  const company = ({ setting }: { setting: string }): number => pagesIn.get(setting)?.size ?? 0;

  const placed = Array.from(
    Map.groupBy(links, ({ url }) => url),
    ([url, twins]) => {
      const ranked = twins.toSorted((one, other) => company(other) - company(one));
      const elements = ranked.map(({ element }) => element) as Mention['elements'];
      return { ...hitOf({ url, elements }), element: elements[0], setting: ranked[0]?.setting ?? '' };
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
function settingOf(link: Element): string {
  const ancestors: Element[] = [];
  for (let parent = link.parentElement; parent; parent = parent.parentElement) ancestors.unshift(parent);
  const list = ancestors.findIndex((ancestor) => LISTS.includes(ancestor.localName) && !isLayout(ancestor));
  const path = list < 0 ? ancestors : ancestors.slice(0, list + 1);
  const named = list < 0 ? path.length - ROW_DEPTH : path.length;
  const isAside = link.closest(AROUND_THE_CONTENT) !== null;
  return [isAside, ...path.map((step, depth) => step.localName + (depth < named ? nameOf(step) : ''))].join(' ');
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

function shapeOf({ pathname, searchParams }: URL): string {
  const [first = '', ...rest] = pathname.split('/').filter(Boolean);
  return [rest.length > 0 ? first.replace(/\d+/g, '') : '', rest.length, ...searchParams.keys()].join();
}
