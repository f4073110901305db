import { diffArrays } from 'diff';
import type { ComparedPassage as Passage, Step } from '../model/automatic/comparison.ts';
import { wordsOf } from './words.ts';

/** Two passages that share this much of their words are one passage, edited. */
const LEAST_LIKENESS = 0.4;
/** How many added passages are tried as the new form of a removed one. */
const MOST_CANDIDATES = 50;
/** Past this many moves, every shared passage is shown as moved: the time to find them grows with their square. */
const MOST_MOVES = 2000;

/** The steps that lead from one version's passages to another's, in the order of reading. */
export function comparePassages(before: Passage[], after: Passage[]): Step[] {
  const steps: Step[] = [];
  const [oldKeys, newKeys] = [before.map(({ gist }) => gist), after.map(({ gist }) => gist)];
  const moved = new Map<number, Passage>();
  const pairs = unmovedPairs(oldKeys, newKeys);
  const removedPlaces = new Set(before.keys()).difference(new Set(pairs.map(([place]) => place)));
  const staying = new Set(pairs.map(([, place]) => place));
  const sources = Map.groupBy(removedPlaces, (place) => oldKeys[place]);
  for (const [place, key] of newKeys.entries()) {
    const source = staying.has(place) ? undefined : sources.get(key)?.shift();
    if (source === undefined || !before[source]) continue;
    removedPlaces.delete(source);
    moved.set(place, before[source]);
  }

  let [oldStart, newStart] = [0, 0];
  for (const [oldEnd, newEnd] of [...pairs, [before.length, after.length] as const]) {
    const removed = before.slice(oldStart, oldEnd).filter((_, offset) => removedPlaces.has(oldStart + offset));
    const arrivals = after.slice(newStart, newEnd).map((passage, offset): Step => {
      const source = moved.get(newStart + offset);
      return { kind: source ? 'moved' : 'added', before: source, after: passage };
    });
    for (const step of pairReplacements(pairEdits(removed, arrivals))) steps.push(step);
    if (newEnd < after.length) steps.push({ kind: 'same', before: before[oldEnd], after: after[newEnd] });
    [oldStart, newStart] = [oldEnd + 1, newEnd + 1];
  }
  return steps;
}

/** The places, before and after, of the most passages that kept their order. */
function unmovedPairs(oldKeys: string[], newKeys: string[]): (readonly [number, number])[] {
  // What only one side has cannot pair up, and leaving it out makes a rewritten page as quick as an unchanged one.
  const shared = new Set(oldKeys).intersection(new Set(newKeys));
  const placesIn = (keys: string[]): number[] => keys.flatMap((key, place) => (shared.has(key) ? place : []));
  const [oldPlaces, newPlaces] = [placesIn(oldKeys), placesIn(newKeys)];
  const comparator = (one: number, other: number): boolean => oldKeys[one] === newKeys[other];
  let read = 0;
  return (diffArrays(oldPlaces, newPlaces, { comparator, maxEditLength: MOST_MOVES }) ?? []).flatMap((part) => {
    if (part.added) return [];
    const olds = oldPlaces.slice(read, read + part.count);
    read += part.count;
    return part.removed ? [] : olds.map((place, index) => [place, part.value[index] ?? 0] as const);
  });
}

/** Pairs each removed passage with an added one nearby that is like it, as one changed passage. */
function pairEdits(removed: Passage[], arrivals: Step[]): Step[] {
  if (removed.length === 0) return arrivals;
  const newWords = arrivals.map(({ kind, after }) => traitsOf(kind === 'added' ? (after?.text ?? '') : ''));
  const steps: Step[] = [];
  let next = 0;
  for (const before of removed) {
    const words = traitsOf(before.text);
    const scores = arrivals.slice(next, next + MOST_CANDIDATES).map(({ kind, after }, offset) => {
      if (kind !== 'added' || after?.kind !== before.kind) return 0;
      const pairsWithAny = before.kind === 'title';
      return likeness(words, newWords[next + offset]) + (pairsWithAny ? LEAST_LIKENESS : 0);
    });
    const best = Math.max(0, ...scores);
    if (best < LEAST_LIKENESS) {
      steps.push({ kind: 'removed', before });
      continue;
    }
    const place = next + scores.indexOf(best);
    steps.push(...arrivals.slice(next, place), { kind: 'changed', before, after: arrivals[place]?.after });
    next = place + 1;
  }
  return steps.concat(arrivals.slice(next));
}

/** Where as many passages came as went, each of the same kind as the one before it, they have replaced those. */
function pairReplacements(steps: Step[]): Step[] {
  const runs: Step[][] = [[]];
  for (const step of steps) {
    if (step.kind === 'added' || step.kind === 'removed') runs.at(-1)?.push(step);
    else runs.push([step], []);
  }
  return runs.flatMap((run) => {
    const gone = run.flatMap(({ kind, before }) => (kind === 'removed' && before ? before : []));
    const come = run.flatMap(({ kind, after }) => (kind === 'added' && after ? after : []));
    const isReplaced = gone.length === come.length && gone.every(({ kind }, place) => kind === come[place]?.kind);
    if (gone.length === 0 || !isReplaced) return run;
    return gone.map((before, place): Step => ({ kind: 'changed', before, after: come[place] }));
  });
}

/** Its words, and whether it has a number: "£4" is like "£5". */
function traitsOf(text: string): Set<string> {
  return /\p{N}/u.test(text) ? wordsOf(text).add('#') : wordsOf(text);
}

function likeness(one: Set<string>, other = new Set<string>()): number {
  return (2 * one.intersection(other).size) / (one.size + other.size || 1);
}
