import type { ChapterLink, Series, SeriesChapter, Work } from './series.ts';

const numbersIn = (url: string): string[] => url.replace(/^\w+:\/\/[^/]*/, '').match(/\d+/g) ?? [];

/** The long numbers in an address, which stay when a site rewrites the words around them. */
function idsIn(url: string): string {
  return numbersIn(url)
    .filter((number) => number.length >= 3 && !/^(19|20)\d\d$/.test(number))
    .join();
}

/** A series' chapters, each under the address at which the site now lists it. */
export function withRenames(known: readonly SeriesChapter[], listed: readonly ChapterLink[]): SeriesChapter[] {
  const [had, has] = [new Set(known.map(({ url }) => url)), new Set(listed.map(({ url }) => url))];
  /** From the old address to the new, where one chapter on each side has the key. */
  const pairedBy = (keyOf: (chapter: ChapterLink) => string): [string, string][] => {
    const listedByKey = Map.groupBy(listed, keyOf);
    return [...Map.groupBy(known, keyOf)].flatMap(([key, [old, otherOld]]): [string, string][] => {
      const [now, otherNow] = listedByKey.get(key) ?? [];
      const isPair = key !== '' && old && now && !otherOld && !otherNow;
      return isPair && !has.has(old.url) && !had.has(now.url) ? [[old.url, now.url]] : [];
    });
  };
  const byTitle = pairedBy(({ title }) => title);
  const pairs = [
    // One title may be that of another volume's chapter. Most of them at once are a move of the whole site.
    ...(byTitle.length * 2 > known.length ? byTitle : []),
    // A lone chapter's ids may be just the work's.
    ...(known.length > 1 ? pairedBy(({ url }) => idsIn(url)) : []),
    ...pairedBy(({ url, title }) => [title, ...numbersIn(url)].join()),
  ];
  const renamed = new Map(pairs);
  return known.map((chapter) => {
    const url = renamed.get(chapter.url);
    return url ? { ...chapter, url, savedAs: chapter.savedAs ?? chapter.url } : chapter;
  });
}

/** Whether a contents page at another address lists the work that a series was saved from. */
export function isSameWork(series: Series, work: Work, listed: readonly ChapterLink[]): boolean {
  const has = new Set(listed.map(({ url }) => url));
  const isListed = (chapters: readonly ChapterLink[]): boolean =>
    chapters.filter(({ url }) => has.has(url)).length * 2 > chapters.length;
  const ids = idsIn(work.url);
  const isNamedAlike = ids === idsIn(series.url) && (ids !== '' || work.title === series.title);
  if (URL.parse(work.url)?.hostname !== URL.parse(series.url)?.hostname) return false;
  return isListed(series.chapters) || (isNamedAlike && isListed(withRenames(series.chapters, listed)));
}
