import * as v from 'valibot';
import { PageMetaSchema } from './archive.ts';
import { ChecksumSchema } from './checksum.ts';
import { ProblemSchema } from './problem.ts';

const ContentSchema = v.object({ checksum: ChecksumSchema, type: v.string() });

/** An archive that names its bytes by checksum. docs/stored-formats.md describes each field. */
export const ArchiveRecordSchema = v.object({
  meta: PageMetaSchema,
  /** The HTML file without its insertions, which is equal for two saves of an unchanged page. */
  markup: ChecksumSchema,
  assets: v.array(v.object({ ...ContentSchema.entries, url: v.string(), served: v.optional(ChecksumSchema) })),
  /** What goes in at a byte offset of the markup: an asset, by its place in the list, or a part of the provenance. */
  insertions: v.array(v.tuple([v.number(), v.union([v.number(), v.string()])])),
  /** The bytes as the server sent them, for a page fetched without a tab. */
  original: v.optional(ContentSchema),
  /** About the size of the HTML file. */
  bytes: v.number(),
  /** Equal only for archives that give the same file. */
  signature: v.string(),
  /** Two archives that share one show a reader the same, but for their adverts. */
  fingerprints: v.array(v.string()),
});

export type ArchiveRecord = v.InferOutput<typeof ArchiveRecordSchema>;

export const DetailsSchema = v.object({
  /** With a paragraph on each line. */
  text: v.string(),
  /** A fingerprint that leaves out the pictures too. Absent for a PDF, and for a version of an earlier release. */
  textFingerprint: v.optional(v.string()),
  problems: v.array(ProblemSchema),
});

export type Details = v.InferOutput<typeof DetailsSchema>;

/** An archive as it is kept, and as it goes from one context to another. */
export interface PackedArchive<Content = Blob> {
  record: ArchiveRecord;
  details: Details;
  /** By checksum. */
  content: Map<string, Content>;
}

export function checksumsIn({ markup, assets, original }: ArchiveRecord): string[] {
  return [...new Set([markup, ...assets.map(({ checksum }) => checksum), ...(original ? [original.checksum] : [])])];
}

export function contentOf({ content }: PackedArchive, checksum: string, type = ''): Blob {
  const body = content.get(checksum);
  if (!body) throw new Error(`The archive lacks the content ${checksum}.`);
  return body.type === type ? body : body.slice(0, body.size, type);
}

export function areAlike(one: ArchiveRecord, other: ArchiveRecord): boolean {
  return one.signature === other.signature || one.fingerprints.some((print) => other.fingerprints.includes(print));
}
