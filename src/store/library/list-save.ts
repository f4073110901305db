/** Where a new save goes in the library. */
import { publicAddress } from '../../model/address/address-tokens.ts';
import { checksumsIn } from '../../model/archive/packed-archive.ts';
import { isComplete, type Problem, standInAmong } from '../../model/archive/problem.ts';
import type { Page, Version } from '../../model/library/library-page.ts';
import { changesBetween, withHead } from '../../model/library/merge-heads.ts';
import { distinctTags } from '../../model/library/tags.ts';
import { isExpendable } from '../../model/library/thinning.ts';
import { groupOf, listedVersions, repeatsOf } from '../../model/library/versions.ts';
import type { Marks } from '../../model/marks/marks.ts';
import type { Readable, Unnumbered } from '../schema.ts';
import { addVersion, isAlike, lacksLess, type Listed, type NewVersion } from './add-version.ts';
import { recordIn, type Storable } from './archives.ts';
import { dropArchives, type DroppingStores } from './delete-version.ts';
import { headAt, newPage, pageAt, putPage } from './pages.ts';
import { hasAllLines } from './has-all-lines.ts';

/** How a save came about. */
type Circumstances = Pick<Version, 'url' | 'mode' | 'origin' | 'httpStatus' | 'isChecked' | 'automatic'>;

export interface Listing extends Circumstances {
  /** The page's address, where that is `url` without a fragment that only scrolls. */
  address?: string;
  tags?: string[];
  marks?: Marks;
  /** For a file whose time is a guess. It is the same save as any earlier import of the same content. */
  isUndated?: boolean;
  /** The id of a save from which a comparison found this one to differ only in noise. */
  unchangedFrom?: number;
  /** The id of a save from which a comparison found a change, or a gap filled. It is never listed with that one. */
  changedFrom?: number;
  /** The id of an automatic save that this one replaces, if it has all of that one's text. */
  supersedes?: number;
}

/** Nothing for an unchanged page that the user has erased, which a watch does not bring back. */
export async function listSave(
  stores: DroppingStores,
  archive: Storable,
  listing: Listing,
): Promise<Listed | undefined> {
  const {
    address = listing.url,
    tags = [],
    marks,
    isUndated,
    unchangedFrom,
    changedFrom,
    supersedes,
    ...circumstances
  } = listing;
  const known = await pageAt(stores, address);
  if (!known && unchangedFrom !== undefined) return undefined;

  const version = versionOf(archive, circumstances);
  const base = known ?? newPage(headAt(address, { title: '', added: version.meta.savedAt }));
  // Only a save that the user asked for takes its page out of the bin.
  const deletedAt = version.automatic ? base.deletedAt : undefined;
  const page = withHead(base, { ...base, ...marks, tags: distinctTags(tags), added: version.meta.savedAt, deletedAt });

  const changes = known && changesBetween(known, page);
  const imported = isUndated ? await importOfSame(stores, page, archive) : undefined;
  if (imported) return { pageId: await putPage(stores, page), version: imported, isAdded: false, changes };

  const lead = await versionRepeated(stores, page, { version, archive, unchangedFrom, changedFrom });
  const earlierReading = page.versions.find(({ id }) => id === supersedes);
  const outdated = [
    ...repeatsReplaced(page, lead, version),
    ...(await readingReplaced(stores, earlierReading, archive)),
  ];
  const replaced = page.versions.filter(
    (save) => version.automatic && outdated.includes(save) && isExpendable(save, page),
  );
  const versions = page.versions.filter((save) => !replaced.includes(save));
  const repeatOf = lead && (lead.repeatOf ?? lead.meta.savedAt);
  const listed = await addVersion(stores, { ...page, versions }, { ...version, repeatOf }, archive);
  await dropArchives(stores, replaced);
  return { ...listed, changes };
}

function versionOf({ record: { meta, bytes }, details: { problems } }: Storable, how: Circumstances): NewVersion {
  return {
    ...how,
    url: publicAddress(how.url),
    meta,
    bytes,
    lastSavedAt: meta.savedAt,
    status: isComplete(problems) ? 'saved' : 'incomplete',
    standIn: standInAmong(problems),
  };
}

async function importOfSame(
  stores: Readable<'archives'>,
  page: Unnumbered<Page>,
  archive: Storable,
): Promise<Version | undefined> {
  const content = checksumsIn(archive.record).join();
  for (const version of page.versions.filter(({ origin }) => origin === 'imported')) {
    const record = await recordIn(stores, version.id);
    if (record && checksumsIn(record).join() === content) return version;
  }
  return undefined;
}

/** The version that a save is listed under, for having found nothing new. One that lacks less is always new. */
async function versionRepeated(
  stores: Readable<'archives' | 'details'>,
  page: Unnumbered<Page>,
  { version, archive, unchangedFrom, changedFrom }: { version: NewVersion; archive: Storable } & Partial<Listing>,
): Promise<Version | undefined> {
  const earlier = page.versions.filter(
    ({ mode, meta }) => mode === version.mode && meta.savedAt <= version.meta.savedAt,
  );
  const last = earlier.find(({ id }) => id === unchangedFrom) ?? earlier.at(-1);
  const lead = last && listedVersions(page).findLast((listed) => groupOf(listed) === groupOf(last));
  if (!lead || lead.standIn !== version.standIn) return undefined;
  // A check for bots has another number each time, and never any news.
  if (version.automatic && version.standIn === 'challenge') return lead;
  if (earlier.some((save) => save.id === changedFrom && groupOf(save) === groupOf(lead))) return undefined;
  const isSame = last.id === unchangedFrom || (await isAlike(stores, archive, last));
  return isSame && !(await lacksLess(stores, archive, lead)) ? lead : undefined;
}

/** Of the automatic saves under one version only the latest is kept, and beside an incomplete one the latest whole. */
function repeatsReplaced(page: Unnumbered<Page>, lead: Version | undefined, { status }: NewVersion): Version[] {
  return (lead ? repeatsOf(lead, page) : []).filter((save) => status === 'saved' || save.status !== 'saved');
}

/** An earlier reading of a visit, if the new one has all of its text and has lost nothing that it had. */
async function readingReplaced(
  { details }: Readable<'details'>,
  earlier: Version | undefined,
  archive: Storable,
): Promise<Version[]> {
  const old = earlier && (await details.get(earlier.id));
  if (!old || !hasAllLines(archive.details.text, old.text)) return [];
  // What lies further down is missing from the shorter copy too, even if that passed for whole.
  const lossesIn = (problems: Problem[]): Set<string> =>
    new Set(
      problems
        .filter(({ weight, reason }) => weight === 'lost' && reason !== 'not-scrolled' && reason !== 'endless')
        .map(({ subject, reason, url }) => [subject, reason, url].join()),
    );
  return lossesIn(archive.details.problems).isSubsetOf(lossesIn(old.problems)) ? [earlier] : [];
}
