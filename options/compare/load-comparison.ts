import { dataUrlOf } from '../../src/archive/data-url.ts';
import { SVG_TYPE } from '../../src/archive/namespaces.ts';
import { compareArchives, type Comparison } from '../../src/compare/compare-archives.ts';
import { findPart, partOfPassage } from '../../src/compare/parts.ts';
import { type Section, sectionsOf } from '../../src/compare/sections.ts';
import type { PageMeta } from '../../src/model/archive/archive.ts';
import { isComplete } from '../../src/model/archive/problem.ts';
import type { ComparedPassage, Step } from '../../src/model/automatic/comparison.ts';
import type { Part } from '../../src/model/automatic/watched-parts.ts';
import { SaveError } from '../../src/model/failure.ts';
import type { Page } from '../../src/model/library/library-page.ts';
import { loadArchive } from '../../src/store/library/archives.ts';

/** An archive to compare. A watch holds on to its own, which no page may list any more. */
export interface Side {
  id: number;
  meta: PageMeta;
  mode?: string;
}

/** All that the screen and the file show. */
export interface LoadedComparison {
  before: Side;
  after: Side;
  isIncomplete: boolean;
  sections: Section[];
  changes: number;
  asides: Step[];
  /** The `data:` address of each picture that changed. */
  pictures: Map<ComparedPassage, string>;
  /** The parts of the page in which these steps are. */
  partsOf(steps: Step[]): Part[];
}

export async function loadComparison(before: Side, after: Side, page: Page | undefined): Promise<LoadedComparison> {
  const [old, current] = await Promise.all([loadArchive(before.id), loadArchive(after.id)]);
  if (!old || !current) throw new SaveError('not-kept');
  const { watchedParts: parts, observed } = page ?? {};
  const comparison = await compareArchives({ before: old, after: current, parts, observed });
  const { steps, asides } = comparison;
  const sections = sectionsOf(steps);
  const changes = sections.filter(({ kind }) => kind === 'change');
  const pictures = new Map<ComparedPassage, string>();
  for (const step of [...changes.flatMap((change) => change.steps), ...asides])
    for (const passage of [step.before, step.after])
      if (passage?.kind === 'picture') pictures.set(passage, await addressOf(passage));
  return {
    before,
    after,
    isIncomplete: [old, current].some(({ details }) => !isComplete(details.problems)),
    sections,
    changes: changes.length,
    asides,
    pictures,
    partsOf: (some) => some.flatMap((step) => partsOfStep(step, comparison)),
  };
}

function addressOf({ body, source = '', element }: ComparedPassage): Promise<string> | string {
  if (body) return dataUrlOf(body);
  if (source.startsWith('data:')) return source;
  return dataUrlOf(new Blob([new XMLSerializer().serializeToString(element)], { type: SVG_TYPE }));
}

/** One part, unless what describes the later passage does not find the earlier one. */
function partsOfStep({ before, after }: Step, versions: Comparison): Part[] {
  const later = after && partOfPassage(after, versions.after.copy);
  const isEnough = !before || (later && findPart(later, versions.before.copy) === before.element);
  return [...(later ? [later] : []), ...(isEnough ? [] : [partOfPassage(before, versions.before.copy)])];
}
