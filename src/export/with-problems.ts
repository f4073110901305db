import { modeInProvenance, provenanceOf } from '../archive/provenance.ts';
import { sha256 } from '../model/archive/checksum.ts';
import type { ArchiveRecord } from '../model/archive/packed-archive.ts';
import type { Problem } from '../model/archive/problem.ts';

/** The record of the same copy, whose file states these problems. */
export async function withProblems(record: ArchiveRecord, problems: Problem[]): Promise<ArchiveRecord> {
  const { meta, markup, assets } = record;
  const mode = modeInProvenance(record.insertions.map(([, inserted]) => inserted).join(''));
  const { comment, tags } = provenanceOf({ meta, problems }, mode);
  const restated = (inserted: number | string): number | string => {
    if (typeof inserted === 'number') return inserted;
    if (inserted.startsWith('<!--')) return comment;
    return inserted.startsWith('<meta') ? tags : inserted;
  };
  const insertions: ArchiveRecord['insertions'] = record.insertions.map(([offset, what]) => [offset, restated(what)]);
  return { ...record, insertions, signature: await sha256(JSON.stringify({ markup, assets, insertions })) };
}
