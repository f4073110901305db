import type { IDBPDatabase, IDBPTransaction } from 'idb';
import * as v from 'valibot';
import { withoutAnchor } from '../../../model/address/fragment.ts';
import { headOf, OldCopySchema, versionOf } from './records.ts';

type Upgrade = IDBPTransaction<unknown, string[], 'versionchange'>;

const NumberedCopySchema = v.object({ ...OldCopySchema.entries, id: v.number() });

interface OldJob {
  id: number;
  failure?: {
    reason?: string;
    trouble?: string;
    code?: string;
    detail?: string;
    status?: number;
    retryAfterMs?: number;
  };
  copy?: { checksum: string; meta: object; storedAt: number };
  problems?: object[];
}

/**
 * The quick half of the migration, which reads no file: it gathers the old records into pages. They keep their ids, so
 * their texts, the search index and links to them stay good. `splitOldCopies` does the rest, while the library is in use.
 */
export async function toVersion2(database: IDBPDatabase, transaction: Upgrade): Promise<void> {
  const oldCopies = transaction.objectStore('pages');
  oldCopies.name = 'oldCopies';
  transaction.objectStore('blobs').name = 'content';
  database.createObjectStore('unindexed');
  database.createObjectStore('previews');
  const pages = database.createObjectStore('pages', { keyPath: 'id', autoIncrement: true });
  pages.createIndex('address', 'addresses', { multiEntry: true });
  pages.createIndex('version', 'versionIds', { multiEntry: true });
  pages.createIndex('deleted', 'deletedAt');
  const archives = database.createObjectStore('archives', { keyPath: 'id', autoIncrement: true });
  archives.createIndex('checksum', 'checksums', { multiEntry: true });
  database.createObjectStore('destinations', { keyPath: 'id' });
  database.createObjectStore('access');
  database.createObjectStore('knownFiles', { keyPath: ['destinationId', 'name'] });
  const deliveries = database.createObjectStore('deliveries', { keyPath: 'id', autoIncrement: true });
  deliveries.createIndex('destination', 'destinationId');
  deliveries.createIndex('archive', 'cargo.archiveId');
  const watches = database.createObjectStore('watches', { keyPath: 'id', autoIncrement: true });
  watches.createIndex('address', 'url');
  watches.createIndex('due', 'dueAt');

  const records: unknown[] = await oldCopies.getAll();
  await Promise.all(pagesOf(records).map((page) => pages.add(page)));
  await migrateJobs(transaction);

  // New archives are numbered on from the old copies. A store's key generator can only be read and set by adding records.
  const nextId = Number(await oldCopies.add({}));
  await archives.add({ id: nextId - 1 });
  await Promise.all([oldCopies.delete(nextId), archives.delete(nextId - 1)]);
}

function pagesOf(records: unknown[]): object[] {
  const copies: v.InferOutput<typeof NumberedCopySchema>[] = [];
  const damaged: object[] = [];
  for (const record of records) {
    if (v.is(NumberedCopySchema, record)) copies.push(record);
    // This does not fit a page's schema, so the library reports it as a record that cannot be read.
    else damaged.push({ oldCopy: record });
  }
  copies.sort((one, other) => Date.parse(one.meta.savedAt) - Date.parse(other.meta.savedAt));
  const pages = Array.from(Map.groupBy(copies, ({ meta }) => withoutAnchor(meta.url)).values(), (ofPage) => ({
    ...headOf(ofPage as [(typeof ofPage)[0]]),
    versions: ofPage.map((copy) => ({ ...versionOf(copy), id: copy.id })),
    versionIds: ofPage.map(({ id }) => id),
  }));
  return [...pages, ...damaged];
}

/** A failure had three forms, and a job named its copy by the file's checksum. The many other jobs stay as they are. */
async function migrateJobs(transaction: Upgrade): Promise<void> {
  const jobs = transaction.objectStore('jobs');
  const migrate = async (job: OldJob): Promise<void> => {
    const { reason, trouble, code = reason ?? trouble, status: httpStatus, ...rest } = job.failure ?? {};
    const failure = job.failure && { ...rest, code, httpStatus };
    await jobs.put({
      ...job,
      failure,
      copy: job.copy && { id: await archiveIdOf(job, transaction), storedAt: job.copy.storedAt },
    });
  };
  const lists = [
    jobs.index('checksum').getAll(),
    ...['pending', 'failed'].map((status) => jobs.index('status').getAll(status)),
  ];
  const found = (await Promise.all(lists)).flat() as OldJob[];
  const changing = new Map(found.filter(({ failure, copy }) => failure ?? copy).map((job) => [job.id, job]));
  jobs.deleteIndex('checksum');
  jobs.createIndex('copy', 'copy.id');
  await Promise.all(Array.from(changing.values(), migrate));
}

/** The library's record of the same file, or else one that no page lists. */
async function archiveIdOf({ copy, problems = [] }: OldJob, transaction: Upgrade): Promise<IDBValidKey> {
  const oldCopies = transaction.objectStore('oldCopies');
  const known = await oldCopies.index('checksum').getKey(String(copy?.checksum));
  if (known !== undefined) return known;
  const id = await oldCopies.add({ checksum: copy?.checksum, meta: copy?.meta });
  await transaction.objectStore('details').put({ text: '', problems }, id);
  return id;
}
