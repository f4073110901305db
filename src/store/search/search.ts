/** Finds pages by their versions' words, which are in the index, and by what stands in their own records. */
import type { Page, Version } from '../../model/library/library-page.ts';
import { markedText } from '../../model/marks/marks.ts';
import { hostOf, readableAddress, tagsOf } from '../../model/library/page-facts.ts';
import { shownVersion } from '../../model/library/versions.ts';
import { headingOf } from './index-upkeep.ts';
import { holds } from './matches.ts';
import { type Clause, type Conditions, needsReading, type Query } from './query.ts';
import { loadTexts } from './texts.ts';
import { indexReader, type IndexReader, type Occurrences } from './word-index.ts';
import { fold } from './fold.ts';

const TEXTS_IN_MEMORY = 1000;
/** A word in a page's title, address, tags or notes counts as much as one in a version's heading. */
const OWN_WEIGHT = 8;

export interface Match {
  page: Page;
  /** The one that stands for the page if it matches, or else the newest that does. None for a page without any. */
  version?: Version;
}

export interface Found {
  matches: Match[];
  total: number;
  /** False where `total` includes pages that have a phrase's words, but were not read to see if they have the phrase. */
  exact: boolean;
}

export interface SearchOptions {
  limit?: number;
  /** Leaves the pages in their order. Otherwise the best come first, and only equally good ones keep it. */
  keepsOrder?: boolean;
  /** Where a page has such versions, one of them comes before the one that stands for it. */
  prefers?: (version: Version) => boolean;
  signal?: AbortSignal;
  reader?: IndexReader;
}

/** A clause, with the versions in which the index has it. */
type LookedUp = Occurrences & { clause: Clause };

/** A page with the versions that may match, in the order of preference. */
interface Candidate {
  page: Page;
  versions: (Version | undefined)[];
  score: number;
}

export async function search(query: Query, pages: Page[], options: SearchOptions = {}): Promise<Found> {
  const { limit = Infinity, keepsOrder, prefers, signal, reader = indexReader() } = options;
  if (query.hasOnlySigns) return { matches: [], total: 0, exact: true };
  const lookUp = ({ clauses }: Conditions): Promise<LookedUp[]> =>
    Promise.all(clauses.map(async (clause) => ({ ...(await reader.lookUp(clause)), clause })));
  const [wanted, unwanted] = await Promise.all([lookUp(query.wanted), lookUp(query.unwanted)]);
  const candidates = pages
    .filter((page) => passesFields(page, query))
    .flatMap(
      (page) => candidateOf(page, inOrderOfShowing(page, prefers), { wanted, unwanted, pageCount: pages.length }) ?? [],
    );
  const ordered = keepsOrder ? candidates : bestFirst(candidates);

  const [wantedPhrases, unwantedPhrases] = [wanted.filter(isPhrase), unwanted.filter(isPhrase)];
  const matches: Match[] = [];
  let looked = 0;
  while (matches.length < limit && looked < ordered.length) {
    signal?.throwIfAborted();
    // Where few candidates hold the phrase, each round reads more of them.
    const batch = ordered.slice(looked, looked + Math.min(Math.max(limit, looked * 2), TEXTS_IN_MEMORY));
    const isIn = await phraseFinder(batch, [...wantedPhrases, ...unwantedPhrases]);
    for (const { page, versions } of batch) {
      if (matches.length === limit) break;
      looked++;
      const place = versions.findIndex(
        (version) =>
          wantedPhrases.every((phrase) => isIn(phrase, page, version)) &&
          !unwantedPhrases.some((phrase) => isIn(phrase, page, version)),
      );
      if (place >= 0) matches.push({ page, version: versions[place] });
    }
  }
  const unread = ordered.length - looked;
  return { matches, total: matches.length + unread, exact: unread === 0 || ![...wanted, ...unwanted].some(isPhrase) };
}

const isPhrase = ({ clause }: LookedUp): boolean => needsReading(clause);

function passesFields(page: Page, { wanted, unwanted }: Query): boolean {
  const hasTag = (tag: string): boolean => tagsOf(page).includes(tag);
  const isOn = (site: string): boolean => `.${hostOf(page)}`.endsWith(`.${site}`);
  // A page is on one site only, so naming several means any of them.
  const isOnWantedSite = wanted.sites.length === 0 || wanted.sites.some(isOn);
  return isOnWantedSite && wanted.tags.every(hasTag) && !unwanted.tags.some(hasTag) && !unwanted.sites.some(isOn);
}

function inOrderOfShowing(page: Page, prefers?: SearchOptions['prefers']): Candidate['versions'] {
  if (page.versions.length < 2) return [page.versions[0]];
  const choices = [prefers ? page.versions.filter(prefers) : [], page.versions];
  return choices.flatMap((versions) => [shownVersion({ versions }) ?? [], versions.toReversed()].flat());
}

/** Scored by the sum of each clause's weight times its rarity. Nothing if the page cannot match. */
function candidateOf(
  page: Page,
  all: Candidate['versions'],
  { wanted, unwanted, pageCount }: { wanted: LookedUp[]; unwanted: LookedUp[]; pageCount: number },
): Candidate | undefined {
  if (unwanted.some(({ clause }) => holds(ownText(page), clause))) return undefined;
  const ownWeights = wanted.map(({ clause }) => (holds(ownText(page), clause) ? OWN_WEIGHT : 0));
  const scoreOf = (id = 0): number => {
    if (unwanted.some((word) => word.weights[id] && !isPhrase(word))) return 0;
    let score = 1;
    for (const [place, word] of wanted.entries()) {
      const weight = Math.max(word.weights[id] ?? 0, ownWeights[place] ?? 0);
      if (weight === 0) return 0;
      score += weight * Math.log(1 + pageCount / (word.pageCount + 1));
    }
    return score;
  };
  const versions = all.filter((version) => scoreOf(version?.id) > 0);
  return versions.length > 0 ? { page, versions, score: scoreOf(versions[0]?.id) } : undefined;
}

/** Many pages share few scores, so it is quicker to group them and sort the groups. */
function bestFirst(candidates: Candidate[]): Candidate[] {
  return [...Map.groupBy(candidates, ({ score }) => score)]
    .sort(([one], [other]) => other - one)
    .flatMap(([, equallyGood]) => equallyGood);
}

type PhraseFinder = (phrase: LookedUp, page: Page, version: Version | undefined) => boolean;

/** Reads the texts of those versions that the index says may hold one of the phrases. */
async function phraseFinder(candidates: Candidate[], phrases: LookedUp[]): Promise<PhraseFinder> {
  const ids = candidates
    .flatMap(({ versions }) => versions.flatMap((version) => version?.id ?? []))
    .filter((id) => phrases.some(({ weights }) => weights[id]));
  const texts = await loadTexts([...new Set(ids)]);
  return ({ clause, weights }, page, version) => {
    if (holds(ownText(page), clause)) return true;
    if (!version || !weights[version.id]) return false;
    return holds(fold(`${headingOf(version)}\n${texts.get(version.id)}`), clause);
  };
}

const ownTexts = new WeakMap<Page, string>();

/** What the user can change is not in the index, so an edit shows at once. Folded, and kept for the next search. */
export function ownText(page: Page): string {
  let text = ownTexts.get(page);
  if (text === undefined) {
    const names = [page, ...(page.bookmarks ?? [])];
    const addresses = new Set(
      [...names, ...page.versions.map(({ meta }) => meta)].map(({ url }) => url).concat(page.addresses),
    );
    const titles = new Set(names.map(({ title }) => title));
    text = fold([...titles, ...Array.from(addresses, readableAddress), ...page.tags, markedText(page)].join('\n'));
    ownTexts.set(page, text);
  }
  return text;
}
