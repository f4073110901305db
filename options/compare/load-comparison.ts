import { dataUrlOf } from '../../src/archive/data-url.ts';
import { compareArchives } from '../../src/compare/compare-archives.ts';
import { type Section, sectionsOf } from '../../src/compare/sections.ts';
import type { Step } from '../../src/model/automatic/comparison.ts';
import { SaveError } from '../../src/model/failure.ts';
import type { Version } from '../../src/model/library/library-page.ts';
import { loadArchive } from '../../src/store/library/archives.ts';

/** All that the screen and the file show. */
export interface LoadedComparison {
  before: Version;
  after: Version;
  sections: Section[];
  changes: number;
  asides: Step[];
  /** The `data:` address of each picture that changed. */
  pictures: Map<Blob, string>;
}

export async function loadComparison(before: Version, after: Version): Promise<LoadedComparison> {
  const [old, current] = await Promise.all([loadArchive(before.id), loadArchive(after.id)]);
  if (!old || !current) throw new SaveError('not-kept');
  const { steps, asides } = await compareArchives(old, current);
  const sections = sectionsOf(steps);
  const changes = sections.filter(({ kind }) => kind === 'change');
  const pictures = new Map<Blob, string>();
  for (const step of changes.flatMap((change) => change.steps))
    for (const passage of [step.before, step.after])
      if (passage?.kind === 'picture') pictures.set(passage.body, await dataUrlOf(passage.body));
  return { before, after, sections, changes: changes.length, asides, pictures };
}
