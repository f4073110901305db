import pLimit from 'p-limit';
import * as v from 'valibot';
import { contentOfFile } from '../../export/packed-file.ts';
import {
  BackedUpArchiveSchema,
  BackedUpPageSchema,
  BackedUpVersionSchema,
  BACKUP_RULES,
  contentPath,
} from '../../model/library/backup.ts';
import { type ImportedItem, ImportError } from '../../model/library/imported.ts';
import { type PageHead, PageHeadSchema } from '../../model/library/library-page.ts';
import { checksumsIn } from '../../model/archive/packed-archive.ts';
import { type Series, SeriesSchema } from '../../model/series/series.ts';
import { MEGABYTE } from '../../model/rules/settings.ts';
import type { OnProgress } from './backup.ts';
import { BOOKMARKS_AT_ONCE } from '../library/bookmarks.ts';
import { write } from '../database.ts';
import { type BackedUpFile, type Backup, openBackup, textOf, verified } from './open-backup.ts';
import { addEntries, addHeads, type VersionEntry } from '../library/add-backed-up.ts';
import { readBackedUpCopy } from '../migrations/version-1/read-backed-up-copy.ts';
import { isWholeFile } from '../migrations/version-1/records.ts';
import { ownAddresses } from '../migrations/version-2/own-addresses.ts';
import { splitCopy } from '../migrations/version-1/split-copy.ts';

/** Versions are written in batches, each one transaction. A restore that stops can simply be run again. */
const BATCH = { versions: 128, bytes: 32 * MEGABYTE };
const READ_AT_ONCE = 8;

const TitledSchema = v.object({ meta: v.object({ title: v.pipe(v.string(), v.nonEmpty()) }) });
const AddressedSchema = v.object({ url: v.string() });
const SizedSchema = v.object({ bytes: v.number() });

type RestoredItem = Omit<ImportedItem, 'file'>;

export interface Restored {
  /** One for each version, and for each page without any. A damaged one is named by its title, or else by its place. */
  items: RestoredItem[];
  seriesAdded: number;
  /** The text of the rules file, for the caller to merge. */
  rules?: string;
}

interface Control {
  onProgress?: OnProgress;
  /** Stops between two batches. */
  signal?: AbortSignal;
}

/** One version as the index lists it. */
interface ListedVersion {
  listed: unknown;
  read: () => Promise<VersionEntry & { isMended?: boolean }>;
}

/** Merges a backup into the library, and removes nothing. Rejects with an ImportError if its index cannot be read. */
export async function restore(files: Map<string, BackedUpFile>, control: Control = {}): Promise<Restored> {
  const backup = await openBackup(files);
  const items = [...(await restoreVersions(backup, control)), ...(await restoreHeads(backup, control))];
  const seriesAdded = await restoreSeries(backup);
  const readRules = async (): Promise<string> => textOf(await backup.file(BACKUP_RULES).read());
  return { items, seriesAdded, rules: await readRules().catch(() => undefined) };
}

function restoreSeries({ index }: Backup): Promise<number> {
  return write(['series'], async ({ series: store }) => {
    const before = await store.count();
    for (const series of index.series) if (!(await store.count(series.id))) await store.put(withoutFiles(series));
    return (await store.count()) - before;
  });
}

async function restoreVersions(backup: Backup, { onProgress, signal }: Control): Promise<RestoredItem[]> {
  const items = backup.index.pages.flatMap((listed) => versionsListedIn(listed, backup));
  const restored: RestoredItem[] = [];
  for (const batch of inBatches(items)) {
    if (signal?.aborted) break;
    const done = restored.length;
    onProgress?.(done, items.length);
    const read = await pLimit(READ_AT_ONCE).map(batch, ({ listed, read: readEntry }, place) =>
      readEntry().catch((error: unknown) => {
        const title = v.is(TitledSchema, listed) ? listed.meta.title : `#${done + place + 1}`;
        const reason = error instanceof ImportError ? error.reason : 'damaged-version';
        restored.push({ kind: 'version', title, status: 'refused', reason });
        return [];
      }),
    );
    const entries = read.flat();
    const mended = new Set(entries.filter(({ isMended }) => isMended).map(({ version }) => version.meta));
    for (const [place, { isAdded, version, pageId, changes }] of (await addEntries(entries)).entries()) {
      // A save may be of a parking page that many addresses led to.
      const { title, url } = entries[place]?.head ?? version.meta;
      const reason = mended.has(version.meta) ? 'text-mended' : undefined;
      const effect = { pageId, addsSave: isAdded, changes };
      restored.push({ kind: 'version', title, url, status: isAdded ? 'added' : 'known', reason, effect });
    }
  }
  return restored;
}

async function restoreHeads(backup: Backup, { signal }: Control): Promise<RestoredItem[]> {
  const heads = backup.index.pages.flatMap(headWithoutVersions);
  const restored: RestoredItem[] = [];
  for (let start = 0; start < heads.length && !signal?.aborted; start += BOOKMARKS_AT_ONCE) {
    const batch = heads.slice(start, start + BOOKMARKS_AT_ONCE);
    for (const [place, added] of (await addHeads(batch)).entries()) {
      const { title, url } = batch[place] ?? {};
      const effect = { ...added, addsSave: false };
      restored.push({ kind: 'version', title, url, status: added.changes ? 'known' : 'added', effect });
    }
  }
  return restored;
}

function versionsListedIn(listed: unknown, backup: Backup): ListedVersion[] {
  if (backup.index.version === 1) return [{ listed, read: () => readBackedUpCopy(listed, backup) }];
  const page = v.safeParse(BackedUpPageSchema, listed);
  if (!page.success) return [{ listed, read: () => Promise.reject(new Error('This is no page.')) }];
  const { versions, ...head } = page.output;
  if (!head.uid)
    head.addresses = ownAddresses({ ...head, versions: versions.filter((one) => v.is(AddressedSchema, one)) });
  return versions.map((version) => ({ listed: version, read: () => readVersion(head, version, backup) }));
}

function headWithoutVersions(listed: unknown): PageHead[] {
  return v.is(BackedUpPageSchema, listed) && listed.versions.length === 0 ? [v.parse(PageHeadSchema, listed)] : [];
}

async function readVersion(head: PageHead, listed: unknown, backup: Backup): Promise<VersionEntry> {
  const { files, checksum, ...version } = v.parse(BackedUpVersionSchema, listed);
  const [described, html] = await Promise.all([backup.file(files.archive).read(), backup.file(files.html).read()]);
  const { record, details, lengths } = v.parse(
    BackedUpArchiveSchema,
    JSON.parse(textOf(await verified(described, checksum))),
  );
  const inFile = contentOfFile(html, lengths, record);
  const content = checksumsIn(record).map(async (part): Promise<[string, Blob]> => {
    const body = inFile.get(part) ?? new Blob([await backup.file(contentPath(part)).read()]);
    return [part, await verified(body, part)];
  });
  const archive = { record, details, content: new Map(await Promise.all(content)) };
  // The backup may have been made before the migration had come to this copy.
  return { head, version, archive: isWholeFile(record) ? await splitCopy(archive) : archive };
}

function* inBatches(items: ListedVersion[]): Generator<ListedVersion[]> {
  let batch: ListedVersion[] = [];
  let bytes = 0;
  for (const item of items) {
    batch.push(item);
    bytes += v.is(SizedSchema, item.listed) ? item.listed.bytes : 0;
    if (batch.length < BATCH.versions && bytes < BATCH.bytes) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}

/** A series' files are not in a backup, and may be on another machine. Without signatures, its next update writes all. */
function withoutFiles(series: { id: string }): { id: string } {
  if (!v.is(SeriesSchema, series)) return series;
  const chapters = series.chapters.map((chapter) => ({
    ...chapter,
    written: chapter.written && { ...chapter.written, signature: '' },
  }));
  // The number of a download means something else in another browser.
  const outcome = series.outcome && { ...series.outcome, downloadId: undefined };
  const restored: Series = { ...series, chapters, outcome };
  return restored;
}
