/** The records of version 1, as its database and its backups hold them, and what they are today. */
import * as v from 'valibot';
import { PageMetaSchema } from '../../../model/archive/archive.ts';
import { ChecksumSchema } from '../../../model/archive/checksum.ts';
import { withoutAnchor } from '../../../model/address/fragment.ts';
import { type PageHead, type Version, VersionSchema } from '../../../model/library/library-page.ts';
import type { ArchiveRecord } from '../../../model/archive/packed-archive.ts';

const OriginalSchema = v.optional(v.object({ checksum: ChecksumSchema, type: v.string() }));

/** Version 1 had a record for each version, and none for a page. */
export const OldCopySchema = v.object({
  ...v.omit(VersionSchema, ['id', 'uid', 'origin', 'repeatOf']).entries,
  /** Absent in a backup. */
  addresses: v.optional(v.array(v.string())),
  tags: v.array(v.string()),
  /** Of the HTML file. */
  checksum: ChecksumSchema,
  original: OriginalSchema,
});

export type OldCopy = v.InferOutput<typeof OldCopySchema>;

/** Takes any object, so that a damaged record does not cost its file. */
const OldFileSchema = v.object({
  meta: v.fallback(PageMetaSchema, { url: '', title: '', savedAt: new Date(0).toISOString(), encoding: 'UTF-8' }),
  checksum: v.fallback(ChecksumSchema, '0'.repeat(64)),
  original: v.fallback(OriginalSchema, undefined),
  bytes: v.fallback(v.number(), 0),
});

/** A file that has not been taken apart is an archive too: all markup, and no assets. */
export function wholeFileRecord(copy: object): ArchiveRecord {
  const { checksum, ...known } = v.parse(OldFileSchema, copy);
  return { ...known, markup: checksum, assets: [], insertions: [], signature: checksum, fingerprints: [] };
}

export function isWholeFile({ markup, signature }: ArchiveRecord): boolean {
  return markup === signature;
}

export function versionOf({
  url,
  mode,
  meta,
  lastSavedAt,
  status,
  httpStatus,
  bytes,
}: OldCopy): Omit<Version, 'id' | 'uid'> {
  return { url, mode, meta, lastSavedAt, status, httpStatus, bytes };
}

/** The page that these copies of one address make, oldest first. It has the tags of them all. */
export function headOf(copies: [OldCopy, ...OldCopy[]]): PageHead {
  const [{ meta: first }] = copies;
  const addresses = copies.flatMap(({ meta, url, addresses: more = [] }) => [meta.url, url, ...more]);
  return {
    url: withoutAnchor(first.url),
    addresses: [...new Set(addresses.map(withoutAnchor))],
    title: copies.at(-1)?.meta.title ?? '',
    tags: [...new Set(copies.flatMap(({ tags }) => tags))],
    notes: [],
    added: first.savedAt,
  };
}
