/** Archives, and their bytes by checksum. An archive is kept while a page or a task names it. */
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
import type { Readable, Writable } from '../schema.ts';

/** A Blob is a file on disk, which costs more than a small asset does. */
const SMALLEST_BLOB = 64_000;

export type Storable = PackedArchive<Blob | ArrayBuffer>;

/** Where an archive's parts are, and what can hold on to it. */
export const ARCHIVE_STORES = ['archives', 'details', 'content', 'previews', 'pages', 'tasks'] as const;
export type ArchiveStores = Writable<(typeof ARCHIVE_STORES)[number]>;

/** Reads small Blobs into buffers. Call it first: a transaction ends if it awaits anything but the database. */
export async function storable(packed: PackedArchive): Promise<Storable> {
  const content = Array.from(
    packed.content,
    async ([checksum, body]) => [checksum, body.size < SMALLEST_BLOB ? await body.arrayBuffer() : body] as const,
  );
  return { ...packed, content: new Map(await Promise.all(content)) };
}

/** Gives the archive's id. Only the content that the store lacks is written. */
export async function putArchive(
  stores: Writable<'archives' | 'details' | 'content'>,
  archive: Storable,
  id?: number,
): Promise<number> {
  const { record, details, content } = archive;
  const store = stores.content;
  const keep = async ([checksum, body]: [string, Blob | ArrayBuffer]): Promise<unknown> =>
    (await store.getKey(checksum)) ?? store.put(body, checksum);
  const [archiveId] = await Promise.all([
    stores.archives.put({ ...record, ...(id !== undefined && { id }), checksums: checksumsIn(record) }),
    ...Array.from(content, keep),
  ]);
  await stores.details.put(details, archiveId);
  return archiveId;
}

/** Nothing if it was deleted. Rejects as `damaged` if a part of it is lost. */
export function loadArchive(id: number): Promise<PackedArchive | undefined> {
  return read(['archives', 'details', 'content'], (stores) => archiveIn(stores, id));
}

/** What there is to know of an archive without its bytes. */
export function loadOutline(id: number): Promise<Omit<PackedArchive, 'content'> | undefined> {
  return read(['archives', 'details'], (stores) => outlineIn(stores, id));
}

export async function archiveIn(
  stores: Readable<'archives' | 'details' | 'content'>,
  id: number,
): Promise<PackedArchive | undefined> {
  const outline = await outlineIn(stores, id);
  if (!outline) return undefined;
  const load = async (checksum: string): Promise<[string, Blob]> => {
    const body = await stores.content.get(checksum);
    if (!body) throw new SaveError('damaged');
    return [checksum, body instanceof Blob ? body : new Blob([body])];
  };
  return { ...outline, content: new Map(await Promise.all(checksumsIn(outline.record).map(load))) };
}

async function outlineIn(
  stores: Readable<'archives' | 'details'>,
  id: number,
): Promise<Omit<PackedArchive, 'content'> | undefined> {
  const [stored, details] = await Promise.all([stores.archives.get(id), stores.details.get(id)]);
  if (!stored) return undefined;
  const record = v.safeParse(ArchiveRecordSchema, stored);
  if (!record.success || !v.is(DetailsSchema, details)) throw new SaveError('damaged');
  return { record: record.output, details };
}

/** Nothing if it was deleted or is damaged. */
export async function recordIn({ archives }: Readable<'archives'>, id: number): Promise<ArchiveRecord | undefined> {
  const stored = await archives.get(id);
  return v.is(ArchiveRecordSchema, stored) ? stored : undefined;
}

/** Deletes an archive that nothing names any more, with the content that only it used. */
export async function releaseArchive(stores: ArchiveStores, id: number | undefined): Promise<void> {
  if (id === undefined) return;
  const users = await Promise.all([stores.pages.index('version').getKey(id), stores.tasks.index('archive').getKey(id)]);
  if (users.some((user) => user !== undefined)) return;
  const record = await recordIn(stores, id);
  await Promise.all([stores.archives.delete(id), stores.details.delete(id), stores.previews.delete(id)]);
  await releaseContent(stores, record ? checksumsIn(record) : []);
}

export async function releaseContent(
  { archives, content }: Writable<'archives' | 'content'>,
  checksums: string[],
): Promise<void> {
  const release = async (checksum: string): Promise<void> => {
    if ((await archives.index('checksum').getKey(checksum)) === undefined) await content.delete(checksum);
  };
  await Promise.all(checksums.map(release));
}
