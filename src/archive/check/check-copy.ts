import type { Archive } from '../../model/archive/archive.ts';
import type { Plan } from '../../model/rules/plan.ts';
import type { Difference, Problem } from '../../model/archive/problem.ts';
import { compare, type Mismatch } from './compare.ts';
import { withLayout } from './lay-out.ts';
import type { SampledDocument } from './sample.ts';

const MOST_NAMED = 5;
/** A layout takes as much memory as the page's own tab: about 3 KB an element. */
const LARGEST_LAID_OUT = { elements: 120_000, characters: 16_000_000 };

type Fault = Difference['fault'];

const OF_BOXES: Fault[] = ['short', 'layout'];
/** What a loss that is already listed does to the appearance. */
const CAUSED_BY: Partial<Record<Problem['subject'], Fault[]>> = {
  stylesheet: ['missing', 'uncovered', 'blank', 'font', 'colour', ...OF_BOXES],
  font: ['font', ...OF_BOXES],
  image: ['blank', ...OF_BOXES],
  canvas: ['blank'],
};

export interface SampledCopy {
  archive: Archive;
  /** The page first, then its frames. */
  sampled: SampledDocument[];
  /** How many parts the rules removed. */
  removed: number;
}

/** Lays a copy out and gives where it is not as the page was. Nothing for one that cannot be checked. */
export async function checkCopy(
  { archive, sampled, removed }: SampledCopy,
  plan: Plan,
  signal: AbortSignal,
): Promise<Mismatch[] | undefined> {
  const [page] = sampled;
  if (!page || isTooLarge(archive.html)) return undefined;
  const lacking = archive.problems.filter(({ weight }) => weight === 'lost').map(({ subject }) => subject);
  // A font that came too late for the page is in time for the copy.
  if (page.viewport.hasLateFont) lacking.push('font');
  const excused = new Set([...lacking.flatMap((subject) => CAUSED_BY[subject] ?? []), ...intendedBy(plan, removed)]);
  return withLayout(archive, page.viewport, signal, async (numbered) => {
    if (!numbered.has(page.number)) return undefined;
    const comparing = sampled.map(async (one) => {
      const copy = numbered.get(one.number)?.ownerDocument;
      return copy ? compare(one, numbered, copy, excused) : [];
    });
    return (await Promise.all(comparing)).flat();
  });
}

/** One problem for each place, by the gravest fault there, and no more than a reader will read. */
export function problemsOf(mismatches: Mismatch[]): Problem[] {
  const gravestFirst: Fault[] = ['missing', 'blank', 'short', 'uncovered', 'font', 'colour', 'layout'];
  const gravity = ({ fault, sample }: Mismatch): number =>
    2 * gravestFirst.indexOf(fault) + (sample.part === 'block' ? 1 : 0);
  const byPlace = Map.groupBy(
    mismatches.toSorted((one, other) => gravity(one) - gravity(other)),
    ({ sample }) => sample.heading,
  );
  return [...byPlace.values()].slice(0, MOST_NAMED).flatMap((here) =>
    here.slice(0, 1).map(({ fault, sample: { part, heading } }): Problem => ({
      subject: 'content',
      reason: 'differs',
      weight: 'lost',
      difference: { part, fault, heading },
    })),
  );
}

function isTooLarge(html: string): boolean {
  if (html.length > LARGEST_LAID_OUT.characters) return true;
  return (html.match(/<[a-z]/g)?.length ?? 0) > LARGEST_LAID_OUT.elements;
}

function intendedBy({ css, links }: Plan, removed: number): Fault[] {
  if (css) return CAUSED_BY.stylesheet ?? [];
  // What follows a removed part moves up, and takes the stripes of its new place.
  if (removed > 0) return ['colour', 'uncovered', ...OF_BOXES];
  return links === 'text' ? ['font', 'colour', ...OF_BOXES] : [];
}
