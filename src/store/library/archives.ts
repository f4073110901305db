/** Archives, and their bytes by checksum. An archive is kept while a page, a job or a delivery names it. */
import * as v from 'valibot';
import { SaveError } from '../../model/failure.ts';
import {
  type ArchiveRecord,
  ArchiveRecordSchema,
  checksumsIn,
  DetailsSchema,
  type PackedArchive,
} from '../../model/archive/packed-archive.ts';
import { read } from '../database.ts';
import type { Transaction } from '../schema.ts';
import { wholeFileRecord } from '../migrations/version-1/records.ts';

/** A Blob is a file on disk, which costs more than a small asset does. */
const SMALLEST_BLOB = 64_000;

export type Storable = PackedArchive<Blob | ArrayBuffer>;
type AnyTransaction = Transaction | Transaction<'readonly'>;

/** Reads small Blobs into buffers. Call it first: a transaction ends if it awaits anything but the database. */
export async function storable(packed: PackedArchive): Promise<Storable> {
  const content = Array.from(
    packed.content,
    async ([checksum, body]) => [checksum, body.size < SMALLEST_BLOB ? await body.arrayBuffer() : body] as const,
  );
  return { ...packed, content: new Map(await Promise.all(content)) };
}

/** Gives the archive's id. Only the content that the store lacks is written. */
export async function putArchive(transaction: Transaction, archive: Storable, id?: number): Promise<number> {
  const { record, details, content } = archive;
  const store = transaction.objectStore('content');
  const keep = async ([checksum, body]: [string, Blob | ArrayBuffer]): Promise<unknown> =>
    (await store.getKey(checksum)) ?? store.put(body, checksum);
  const [archiveId] = await Promise.all([
    transaction
      .objectStore('archives')
      .put({ ...record, ...(id !== undefined && { id }), checksums: checksumsIn(record) }),
    ...Array.from(content, keep),
  ]);
  await transaction.objectStore('details').put(details, archiveId);
  return archiveId;
}

/** Nothing if it was deleted. Rejects as `damaged` if a part of it is lost. */
export function loadArchive(id: number): Promise<PackedArchive | undefined> {
  return read((transaction) => archiveIn(transaction, id));
}

/** What there is to know of an archive without its bytes. */
export function loadOutline(id: number): Promise<Omit<PackedArchive, 'content'> | undefined> {
  return read((transaction) => outlineIn(transaction, id));
}

export async function archiveIn(transaction: AnyTransaction, id: number): Promise<PackedArchive | undefined> {
  const outline = await outlineIn(transaction, id);
  if (!outline) return undefined;
  const load = async (checksum: string): Promise<[string, Blob]> => {
    const body = await transaction.objectStore('content').get(checksum);
    if (!body) throw new SaveError('damaged');
    return [checksum, body instanceof Blob ? body : new Blob([body])];
  };
  return { ...outline, content: new Map(await Promise.all(checksumsIn(outline.record).map(load))) };
}

async function outlineIn(transaction: AnyTransaction, id: number): Promise<Omit<PackedArchive, 'content'> | undefined> {
  const [stored, details] = await Promise.all([
    storedRecord(transaction, id),
    transaction.objectStore('details').get(id),
  ]);
  if (!stored) return undefined;
  const record = v.safeParse(ArchiveRecordSchema, stored);
  if (!record.success || !v.is(DetailsSchema, details)) throw new SaveError('damaged');
  return { record: record.output, details };
}

/** Nothing if it was deleted or is damaged. */
export async function recordIn(transaction: AnyTransaction, id: number): Promise<ArchiveRecord | undefined> {
  const stored = await storedRecord(transaction, id);
  return v.is(ArchiveRecordSchema, stored) ? stored : undefined;
}

async function storedRecord(transaction: AnyTransaction, id: number): Promise<unknown> {
  const [record, oldCopy] = await Promise.all([
    transaction.objectStore('archives').get(id),
    transaction.objectStore('oldCopies').get(id),
  ]);
  return record ?? (oldCopy && wholeFileRecord(oldCopy));
}

/** Deletes an archive that nothing names any more, with the content that only it used. */
export async function releaseArchive(transaction: Transaction, id: number | undefined): Promise<void> {
  if (id === undefined) return;
  const users = await Promise.all([
    transaction.objectStore('pages').index('version').getKey(id),
    transaction.objectStore('jobs').index('copy').getKey(id),
    transaction.objectStore('deliveries').index('archive').getKey(id),
  ]);
  if (users.some((user) => user !== undefined)) return;
  const record = await recordIn(transaction, id);
  await Promise.all(
    (['archives', 'oldCopies', 'details', 'previews'] as const).map((name) => transaction.objectStore(name).delete(id)),
  );
  await releaseContent(transaction, record ? checksumsIn(record) : []);
}

export async function releaseContent(transaction: Transaction, checksums: string[]): Promise<void> {
  const oldCopies = transaction.objectStore('oldCopies');
  const indexes = [
    transaction.objectStore('archives').index('checksum'),
    oldCopies.index('checksum'),
    oldCopies.index('original'),
  ];
  const release = async (checksum: string): Promise<void> => {
    const users = await Promise.all(indexes.map((index) => index.getKey(checksum)));
    if (users.every((user) => user === undefined)) await transaction.objectStore('content').delete(checksum);
  };
  await Promise.all(checksums.map(release));
}
