/** What a watch reports: the changes between two saves, less those that say nothing about the page. */
import type { Passage, PassageChange, Step } from '../model/automatic/comparison.ts';
import type { PackedArchive } from '../model/archive/packed-archive.ts';
import type { Problem } from '../model/archive/problem.ts';
import { changesIn, compareArchives } from './compare-archives.ts';
import { compareWords } from './words.ts';

export interface Saves {
  before: PackedArchive;
  after: PackedArchive;
  /** The page loaded once more, a moment after `after`. */
  again?: PackedArchive;
}

/** A passage that keeps less than this of its text from one load to the next is another passage. */
const LEAST_STEADY_SHARE = 0.5;

export async function realChanges({ before, after, again }: Saves): Promise<PassageChange[]> {
  const { steps } = await compareArchives(before, after);
  const reloaded = again && (await compareArchives(after, again)).steps;
  const steady = reloaded && isSamePage(reloaded) ? withoutRotation(steps, reloaded) : steps;
  const [oldGaps, newGaps] = [gapsOf(before, after), gapsOf(after, before)];
  return changesIn(steady.filter((step) => isNews(step, oldGaps, newGaps)));
}

/** The kinds of things that one copy failed to get and the other did not. */
function gapsOf({ details }: PackedArchive, other: PackedArchive): Set<Problem['subject']> {
  const keyOf = ({ subject, reason, url }: Problem): string => [subject, reason, url].join();
  const shared = new Set(other.details.problems.map(keyOf));
  const gaps = details.problems.filter((problem) => !problem.difference && !shared.has(keyOf(problem)));
  return new Set(gaps.map(({ subject }) => subject));
}

/** A passage does not count as added or removed if one of the copies may just have failed to load it. */
function isNews({ kind, before, after }: Step, oldGaps: Set<string>, newGaps: Set<string>): boolean {
  const mayLackPicture = (gaps: Set<string>): boolean => gaps.has('image') || gaps.has('content');
  if (kind === 'added') return after?.kind !== 'picture' || !mayLackPicture(oldGaps);
  if (kind === 'removed') return before?.kind === 'picture' ? !mayLackPicture(newGaps) : !newGaps.has('content');
  return kind === 'changed';
}

/** A second load that has lost most of the first, as a "too many requests" page has, shows nothing. */
function isSamePage(steps: Step[]): boolean {
  const lengthOf = (some: Step[]): number => some.reduce((sum, { before }) => sum + (before?.text.length ?? 0), 0);
  const lost = steps.filter((step) => step.kind !== 'same' && steadyPartsOf(step) === undefined);
  return lengthOf(lost) * 2 < lengthOf(steps);
}

/** Leaves out the passages that also differ between two loads a moment apart, such as rotating adverts. */
function withoutRotation(steps: Step[], reloaded: Step[]): Step[] {
  const rotating = reloaded.filter(({ kind }) => kind !== 'same' && kind !== 'moved');
  const nextOf = new Map(rotating.flatMap((step) => (step.before ? [[gistOf(step.before), step] as const] : [])));
  const returning = new Set(rotating.flatMap(({ after }) => (after ? gistOf(after) : [])));

  return stretchesOf(steps).flatMap((stretch) => {
    let rotatingAdded = 0;
    const left = stretch.filter(({ before, after }) => {
      if (!after) return !(before && returning.has(gistOf(before)));
      const next = nextOf.get(gistOf(after));
      if (!next) return true;
      if (!before) {
        rotatingAdded++;
        return false;
      }
      const parts = steadyPartsOf(next);
      return parts !== undefined && !hasInOrder(gistOf(before), parts);
    });
    // A passage that was removed where a rotating one now stands is taken for the advert that was there before.
    const removed = left.filter(({ kind }) => kind === 'removed');
    return removed.length <= rotatingAdded ? left.filter((step) => !removed.includes(step)) : left;
  });
}

/** The runs of steps between the passages that stayed. */
function stretchesOf(steps: Step[]): Step[][] {
  const stretches: Step[][] = [[]];
  for (const step of steps) {
    if (step.kind === 'same') stretches.push([]);
    else stretches.at(-1)?.push(step);
  }
  return stretches;
}

/** The parts of a passage that the second load had too. Undefined if it had a different passage altogether. */
function steadyPartsOf({ before, after }: Step): string[] | undefined {
  if (!before || !after || before.kind === 'picture') return undefined;
  const parts = compareWords(gistOf(before), gistOf(after)).flatMap(({ kind, text }) => (kind === 'same' ? text : []));
  return parts.join('').length >= gistOf(before).length * LEAST_STEADY_SHARE ? parts : undefined;
}

function hasInOrder(text: string, parts: string[]): boolean {
  let read = 0;
  return parts.every((part) => {
    const place = text.indexOf(part, read);
    read = place + part.length;
    return place >= 0;
  });
}

function gistOf(passage: Passage): string {
  return passage.kind === 'picture' ? passage.checksums.join() : passage.gist;
}
