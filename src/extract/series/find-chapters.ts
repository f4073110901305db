import { postNumberIn } from '../../model/address/post-address.ts';
import { HEADINGS, isBefore } from '../article/prose.ts';
import {
  directionOf,
  isChapterTitle,
  isContentsTitle,
  namesChapter,
  titleDirectionOf,
  withoutRepeats,
} from '../chapter-number.ts';
import { pageKey, stepBetween } from '../pagination-address.ts';
import { isSameSite } from '../pagination.ts';
import { textOf } from '../text.ts';
import { AROUND_THE_CONTENT, groupLinks, type PlacedLink, addressKindOf } from './link-groups.ts';
import { isSitePage, workAddressTest } from './work-address.ts';

/** A selector for boxes whose class or id holds one of these words, unless they hold the whole page. */
const named = (...names: string[]): string =>
  `:is(${names.map((name) => `[class*=${name} i], [id*=${name} i]`).join()}):not(html, body, main, :has(h1, main))`;

const BESIDE_THE_CONTENT = `${AROUND_THE_CONTENT}, ${named('sidebar', 'widget-area', 'footer', 'menu', 'navbar')}`;
const OTHER_READING = named('latest', 'recent', 'newest', 'related', 'recommend', 'popular', 'similar', 'comment');
const LIST_NAME = /(^|[^a-z])(toc|toctree|table.of.contents|chapters?|episodes?|threadmarks?)($|[^a-z])/i;
const CHAPTER_ADDRESS = /(^|[^a-z])(chapters?|chapitre|capitulo|episodes?|ch|ep)([-_/=]|_?(no|id)=)?\d/i;
const PAGE_ADDRESS = /[/_.?&-](page|paged|p)[/=_-]?\d{1,3}\/?$/;
const ARROW = /^[‹«←]\s.*[^»]$|^[^«].*\s[›»→]$/;
/** As in a pager, or a count of comments. */
const BARE_NUMBER = /^\d+$/;
const BUTTON =
  /^\W*((start|continue) reading|read (first|last|now)|(first|last|latest|next|previous)( chapter|:|\W*$)|(show|load|see|view) (more|all))/i;

/** The page that is read for chapters. */
interface ContentsPage {
  url: string;
  /** Its title or its address says that it lists the parts of a work. */
  isContents: boolean;
  /** Where its "next" link leads. */
  next?: string;
  isOfWork: (url: string) => boolean;
}

/** The links to a work's chapters, in the page's order. None on a page that is no series. */
export function findChapters(document: Document, url: string, links: PlacedLink[], next?: string): PlacedLink[] {
  const names = [document.title, ...Array.from(document.querySelectorAll('h1'), textOf), new URL(url).pathname];
  const isContents = names.some((name) => isContentsTitle(name)) || /\/series\/\d+\/?$/.test(url);
  const page = { url, isContents, next, isOfWork: workAddressTest(url) };
  const candidates = links.filter((link) => mayBeChapter(link, page));
  const [best] = groupLinks(candidates)
    .filter((group) => isChapterList(group, page))
    .map((group) => ({ group, score: scoreOf(group, page) }))
    .sort((one, other) => other.score - one.score);
  return best ? withNeighbours(withoutStrays(best.group, page), candidates, page) : [];
}

function mayBeChapter({ url, title }: PlacedLink, page: ContentsPage): boolean {
  const isOwnPage =
    PAGE_ADDRESS.test(url) || (url.startsWith(`${page.url.replace(/\?.*/s, '')}?`) && !CHAPTER_ADDRESS.test(url));
  const isPager = /^\W*\d*\W*$/.test(title) && isOwnPage && !postNumberIn(url);
  if (isPager || BUTTON.test(title)) return false;
  // A menu links to the contents page itself. Only a chapter, or a manual's page, is in its own list.
  if (url === page.url) return isChapterTitle(title) || (page.next !== undefined && !isContentsTitle(title));
  return !isSitePage(url, page.url) && (isSameSite(url, page.url) || isChapterTitle(title));
}

const shareOf = (group: PlacedLink[], test: (link: PlacedLink) => unknown): number =>
  group.filter(test).length / group.length;

/** Any page has lists of links. It takes two kinds of evidence to make chapters of one. */
function isChapterList(group: PlacedLink[], page: ContentsPage): boolean {
  const most = (test: (link: PlacedLink) => unknown): boolean => shareOf(group, test) > 0.5;
  if (group.length <= 2 && most(leadsToNeighbour)) return false;
  const isOfWork = most(({ url }) => page.isOfWork(url));
  const isNamed = most(({ title, url }) => namesChapter(title) || CHAPTER_ADDRESS.test(url));
  const isAside = most(({ element }) => element.closest(BESIDE_THE_CONTENT));
  const isOtherReading = most(({ element }) => element.closest(OTHER_READING));
  const isLabelled = isNamedAsChapterList(group) || (page.isContents && !isAside && !isOtherReading);
  if (group.length === 1) {
    const isChapter = isNamed || most(({ title }) => isChapterTitle(title));
    const isOtherPage = most(({ url }) => url !== page.url && url !== page.next);
    return isChapter && isOtherPage && (isLabelled || (isNamed && isOfWork));
  }
  const isInOrder = Math.abs(titleDirectionOf(group)) >= 0.5;
  const isNumbered = isInOrder && most(({ title }) => isChapterTitle(title) && !BARE_NUMBER.test(title));
  if (isNamed && (isOfWork || isLabelled)) return true;
  if (isOtherReading) return false;
  if (isNumbered && (isOfWork || isLabelled || (isNamed && !isAside))) return true;
  if (isOfWork && countsByOne(group) && !most(({ title }) => BARE_NUMBER.test(title))) return true;
  return (isLabelled && (!isAside || page.next !== undefined)) || isFollowedByNextLink(group, page);
}

function leadsToNeighbour({ title, element }: PlacedLink): boolean {
  return ARROW.test(title) || element.matches('[rel~=prev], [rel~=next]');
}

function isNamedAsChapterList(group: PlacedLink[]): boolean {
  const box = boxAround(group);
  const boxes = [
    group[0]?.element,
    group[0]?.element.parentElement,
    box,
    box?.parentElement,
    box?.parentElement?.parentElement,
  ];
  const names = boxes.map((one) =>
    one?.matches(':not(body, html)') ? `${one.id} ${one.getAttribute('class')} ${one.ariaLabel}` : '',
  );
  return LIST_NAME.test(names.join(' ').replace(/([a-z])([A-Z])/g, '$1 $2'));
}

/** As `/work/1/`, `/work/2/` do. */
function countsByOne(group: PlacedLink[]): boolean {
  const steps = group.slice(1).filter(({ url }, index) => {
    const before = group[index]?.url ?? url;
    return [stepBetween(before, url), stepBetween(url, before)].includes('counts');
  });
  return steps.length * 2 >= group.length;
}

/**
 * In a manual, the "next" link leads to the entry after the page's own, or to the first. A blog's posts, known by the
 * dates in their addresses, do not count.
 */
function isFollowedByNextLink(group: PlacedLink[], { url, next }: ContentsPage): boolean {
  const following = group[group.findIndex((link) => link.url === url) + 1];
  const isPosts = group.some((link) => /\/(19|20)\d\d\/\d\d\//.test(link.url));
  // A site may step through the sections of its menu in the same way.
  const isMenu =
    shareOf(group, ({ title, element }) => /^[A-Z][a-z]+$/.test(title) && element.closest(BESIDE_THE_CONTENT)) > 0.7;
  return (
    group.length > 2 &&
    !isPosts &&
    !isMenu &&
    next !== undefined &&
    following !== undefined &&
    pageKey(following.url) === pageKey(next)
  );
}

function scoreOf(group: PlacedLink[], page: ContentsPage): number {
  const scoreOfLink = ({ url, title, element }: PlacedLink): number =>
    (isSameSite(url, page.url) ? 1 : 0.3) *
    (element.closest(BESIDE_THE_CONTENT) ? 0.5 : 1) *
    (isChapterTitle(title) && !BARE_NUMBER.test(title) ? 3 : 1) *
    (element.closest(HEADINGS) ? 4 : 1) *
    (page.isOfWork(url) ? 4 : 1);
  // A site's newest chapters of all its works are in no order.
  return group.reduce((sum, link) => sum + scoreOfLink(link), 0) * (1 + Math.abs(directionOf(group)));
}

/** In a list of chapters that are known by their titles or addresses, a link that has neither is something else. */
function withoutStrays(group: PlacedLink[], { isOfWork }: ContentsPage): PlacedLink[] {
  if (shareOf(group, ({ url }) => isOfWork(url)) >= 0.8 && shareOf(group, ({ title }) => isChapterTitle(title)) > 0.5)
    return group.filter(({ url, title }) => isOfWork(url) || isChapterTitle(title));
  const titled = group.filter(({ title }) => isChapterTitle(title));
  if (titled.length < 0.7 * group.length) return group;
  const addressKinds = addressKindsOf(titled);
  return group.filter(({ url }) => addressKinds.has(addressKindOf(new URL(url))));
}

/**
 * A prologue in a paragraph of its own, or a volume in another box, has another DOM path than the list, but belongs to
 * it.
 */
function withNeighbours(list: PlacedLink[], candidates: PlacedLink[], { isOfWork }: ContentsPage): PlacedLink[] {
  const listed = new Map(list.map((link) => [link.url, link]));
  const box = boxAround(list);
  const near = box?.matches('ul, ol, dl, p, table, tbody')
    ? (box.closest('table')?.parentElement ?? box.parentElement)
    : box;
  const isOneWork = shareOf(list, ({ url }) => isOfWork(url)) > 0.5;
  const [addressKinds, hosts] = [addressKindsOf(list), new Set(list.map(({ url }) => new URL(url).host))];
  const belongs = ({ url, title, element }: PlacedLink): boolean => {
    const aside = element.closest(`${BESIDE_THE_CONTENT}, ${OTHER_READING}, select`);
    if (listed.has(url) || (aside && !aside.contains(box ?? null))) return false;
    const isAlike = addressKinds.has(addressKindOf(new URL(url))) && hosts.has(new URL(url).host);
    if (isOneWork) return isOfWork(url) && (isAlike || near?.contains(element) === true) && isChapterTitle(title);
    return near?.contains(element) === true && (namesChapter(title) || (isAlike && isChapterTitle(title)));
  };
  const more = groupLinks(candidates.filter(belongs)).flatMap((group) => {
    const isVolume = titleDirectionOf(group) * titleDirectionOf(list) > 0;
    return isVolume ? group : group.filter((link) => keepsOrder(link, list));
  });
  const byElement = new Map([...list, ...more].map((link) => [link.element, link]));
  return withoutRepeats(candidates.flatMap(({ element }) => byElement.get(element) ?? []));
}

/** Whether a link continues the list's numbering. A box of the newest chapters, above a list that starts at 1, does not. */
function keepsOrder(link: PlacedLink, list: PlacedLink[]): boolean {
  const neighbour = list.find(({ element }) => isBefore(link.element, element));
  const pair = neighbour ? [link, neighbour] : [...list.slice(-1), link];
  const isSideStory = /^\W*(interlude|side story|番外)/i.test(link.title);
  return isSideStory || titleDirectionOf(pair) * titleDirectionOf(list) >= 0;
}

function addressKindsOf(links: PlacedLink[]): Set<string> {
  return new Set(links.map(({ url }) => addressKindOf(new URL(url))));
}

function boxAround(group: PlacedLink[]): Element | undefined {
  let box = group[0]?.element.parentElement;
  while (box && !box.contains(group.at(-1)?.element ?? null)) box = box.parentElement;
  return box ?? undefined;
}
