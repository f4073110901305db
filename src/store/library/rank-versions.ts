/** Every change to a page's versions goes through here, so that the right one is shown and gives the page its title. */
import { hasAllLines } from './has-all-lines.ts';
import type { Page, Version } from '../../model/library/library-page.ts';
import { groupOf, oldestFirst, savedTitle } from '../../model/library/versions.ts';
import type { Readable, Unnumbered } from '../schema.ts';

export async function withVersions<Changed extends Unnumbered<Page>>(
  stores: Readable<'details'>,
  page: Changed,
  given: Version[],
): Promise<Changed> {
  const sorted = given.toSorted(oldestFirst);
  const byMode = Map.groupBy(sorted, ({ mode }) => mode).values();
  const outranked = (await Promise.all(Array.from(byMode, (saves) => outrankedAmong(stores, saves)))).flat();
  const versions = sorted.map(({ isOutranked: _, ...save }) =>
    outranked.includes(save.id) ? { ...save, isOutranked: true } : save,
  );
  return { ...page, versions, title: page.hasOwnTitle ? page.title : (savedTitle({ versions }) ?? page.title) };
}

/** The ids of the newest saves, as far back as they are incomplete and say nothing that the last whole one does not. */
async function outrankedAmong(stores: Readable<'details'>, saves: Version[]): Promise<number[]> {
  const whole = saves.findLast(({ status }) => status === 'saved');
  if (!whole) return [];
  const later = saves.slice(saves.indexOf(whole) + 1).filter(({ standIn }) => !standIn);
  const ids: number[] = [];
  for (const save of later.toReversed()) {
    if (groupOf(save) !== groupOf(whole) && !(await addsNothing(stores, save, whole))) break;
    ids.push(save.id);
  }
  return ids;
}

/** Text may be missing only from a copy that is known to be cut. From any other, the site has removed it. */
async function addsNothing({ details }: Readable<'details'>, save: Version, whole: Version): Promise<boolean> {
  const [ours, theirs] = await Promise.all([details.get(save.id), details.get(whole.id)]);
  if (!ours || !theirs) return false;
  const isCut = ours.problems.some(
    ({ subject, weight }) => weight === 'lost' && (subject === 'content' || subject === 'frame' || subject === 'page'),
  );
  if (isCut && ours.text !== theirs.text) return hasAllLines(theirs.text, ours.text);
  return ours.textFingerprint !== undefined && ours.textFingerprint === theirs.textFingerprint;
}
