/** What differs between loads of a page that were made in a row. */
import type { ComparedPassage, Step } from '../../model/automatic/comparison.ts';
import { comparePassages } from '../compare-passages.ts';
import { type Edit, editsBetween, isPunctuation, isWithin, type Stretch, tokensOf } from './edits.ts';

export interface Rotation {
  /** The edits that later loads made to a passage of the first. One that a load lacks was edited to nothing. */
  edits: Map<ComparedPassage, Edit[]>;
  /** The passages among which the order differs. */
  shuffled: Set<ComparedPassage>;
  /** For each later load, how many passages it has more, or fewer, right after a passage of the first. */
  growth: Map<ComparedPassage | undefined, number>[];
  /** Each later load's passages that the first lacks or has elsewhere. */
  arrivals: ComparedPassage[][];
}

export function rotationOf(first: ComparedPassage[], later: ComparedPassage[][]): Rotation {
  const rotation: Rotation = { edits: new Map(), shuffled: new Set(), growth: [], arrivals: [] };
  const places = new Map(first.map((passage, place) => [passage, place]));
  for (const load of later) {
    const growth = new Map<ComparedPassage | undefined, number>();
    const arrivals: ComparedPassage[] = [];
    let last: ComparedPassage | undefined;
    for (const { kind, before, after } of comparePassages(first, load)) {
      if (after && (kind === 'added' || kind === 'moved')) arrivals.push(after);
      if (kind === 'moved' && before) {
        const [from, to] = [places.get(before) ?? 0, last ? (places.get(last) ?? 0) + 1 : 0];
        for (const passed of first.slice(Math.min(from, to), Math.max(from + 1, to))) rotation.shuffled.add(passed);
        continue;
      }
      last = before ?? last;
      if (kind === 'added' || kind === 'removed') growth.set(last, (growth.get(last) ?? 0) + (after ? 1 : -1));
      if (before && kind !== 'same')
        rotation.edits.getOrInsert(before, []).push(...editsBetween(before.gist, after?.gist ?? ''));
    }
    rotation.growth.push(growth);
    rotation.arrivals.push(arrivals);
  }
  return rotation;
}

/** The words of a passage that some load did not have. */
export function rotatingWords(passage: ComparedPassage, { edits }: Rotation): Stretch[] {
  return edits.get(passage)?.flatMap(({ removed }) => removed) ?? [];
}

export function rotatesWholly(passage: ComparedPassage, rotation: Rotation): boolean {
  const words = rotatingWords(passage, rotation);
  return words.length > 0 && tokensOf(passage.gist).every((token) => isPunctuation(token) || isWithin(token, words));
}

/** Whether the words that an edit removed may be an earlier turn of what rotates in their place. */
export function wasEarlierTurn(
  { removed, gaps: [, gap] }: Edit,
  passage: ComparedPassage,
  { edits }: Rotation,
): boolean {
  const turns = (edits.get(passage) ?? []).filter(({ gaps: [own] }) => own.start <= gap.end && gap.start <= own.end);
  const isOneNumber = (tokens: Edit['removed']): boolean =>
    tokens.length === 1 && /^\p{N}/u.test(tokens[0]?.text ?? '');
  // A counter never had words in its place, so those have gone from beside it.
  const isCounter = turns.every((turn) => isOneNumber(turn.removed) && isOneNumber(turn.added));
  return turns.length > 0 && (!isCounter || removed.length <= 1);
}

/**
 * The removed passages that rotating ones have taken the place of. Where more were removed than any load has room for,
 * one of them was real, and none is excused.
 */
export function displacedIn(steps: Step[], rotation: Rotation): Set<Step> {
  const displaced = new Set<Step>();
  let anchor: ComparedPassage | undefined;
  let run: Step[] = [];

  function endRun(): void {
    const removed = run.filter(({ kind }) => kind === 'removed');
    if (removed.length === 0) return;
    const places = [anchor, ...run.flatMap(({ after }) => after ?? [])];
    const growths = rotation.growth.map((growth) => places.reduce((sum, place) => sum + (growth.get(place) ?? 0), 0));
    const arrived = run.filter(({ kind, after }) => kind === 'added' && after && rotatesWholly(after, rotation));
    if (removed.length <= arrived.length + Math.max(0, ...growths)) for (const step of removed) displaced.add(step);
  }

  for (const step of steps) {
    const { kind, after } = step;
    if (kind === 'same' && after && !rotation.shuffled.has(after) && !rotatesWholly(after, rotation)) {
      endRun();
      [anchor, run] = [after, []];
    } else run.push(step);
  }
  endRun();
  return displaced;
}
