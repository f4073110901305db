import { ZipPassThrough } from 'fflate';
import * as v from 'valibot';
import { ProblemSchema } from '../../../model/archive/problem.ts';
import { type Backup, textOf, verified } from '../../backup/open-backup.ts';
import type { VersionEntry } from '../../library/add-backed-up.ts';
import { headOf, OldCopySchema, versionOf, wholeFileRecord } from './records.ts';
import { splitCopy } from './split-copy.ts';

const BackedUpCopySchema = v.object({
  ...OldCopySchema.entries,
  problems: v.array(ProblemSchema),
  files: v.object({ html: v.string(), text: v.string(), original: v.optional(v.string()) }),
});

/** One item of `pages` in a backup of version 1. Where its text is damaged, it gets that of its copy. */
export async function readBackedUpCopy(listed: unknown, backup: Backup): Promise<VersionEntry & { isMended: boolean }> {
  const { files, problems, ...copy } = v.parse(BackedUpCopySchema, listed);
  const content = new Map<string, Blob>();
  const load = async (path: string, checksum: string): Promise<void> => {
    content.set(checksum, new Blob([await verified(await backup.file(path).read(), checksum)]));
  };
  const [text] = await Promise.all([
    verifiedText(backup, files.text).catch(() => undefined),
    load(files.html, copy.checksum),
    copy.original && load(files.original ?? '', copy.original.checksum),
  ]);
  const archive = await splitCopy({ record: wholeFileRecord(copy), details: { text: text ?? '', problems }, content });
  return { head: headOf([copy]), version: versionOf(copy), archive, isMended: text === undefined };
}

/** Version 1 gave a text no checksum, but the ZIP has one. */
async function verifiedText(backup: Backup, path: string): Promise<string | undefined> {
  const file = backup.file(path);
  const bytes = await file.read();
  return file.crc === undefined || crc32(bytes) === file.crc ? textOf(bytes) : undefined;
}

/** fflate offers it only as part of writing a ZIP. */
function crc32(bytes: Uint8Array): number {
  const entry = Object.assign(new ZipPassThrough(''), { ondata: () => undefined });
  entry.push(bytes, true);
  return entry.crc >>> 0;
}
