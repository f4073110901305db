/** Tells noise from change, on evidence alone: repeated loads, the times of the saves, and what earlier looks showed. */
import type { ComparedPassage, Step } from '../../model/automatic/comparison.ts';
import { placeOf } from '../parts.ts';
import type { ReadVersion } from '../read-version.ts';
import { shortHash } from '../short-hash.ts';
import { agesBetween } from './ages.ts';
import { clockBetween } from './clocks.ts';
import { countsUp, markedCountsIn } from './counters.ts';
import { type Edit, editsBetween, type Excuse, isPunctuation, isWithin, type Stretch, type Token } from './edits.ts';
import { displacedIn, rotatesWholly, rotatingWords, rotationOf, wasEarlierTurn } from './rotation.ts';

export interface Loads {
  before: ReadVersion;
  after: ReadVersion;
  /** Made right after `after`. */
  reloads: ReadVersion[];
}

export interface Sifted {
  noise: Set<Step>;
  /** What these loads have shown of the page, for later comparisons. The most useful come last. */
  observed: string[];
  /** Whether a change is left in a place that is known to rotate, where two loads may be alike by chance. */
  isInDoubt: boolean;
}

/** `known` is what earlier comparisons of the page observed. */
export function siftNoise(steps: Step[], { before, after, reloads }: Loads, known: ReadonlySet<string>): Sifted {
  const rotation = rotationOf(
    after.passages,
    reloads.map(({ passages }) => passages),
  );
  const displaced = displacedIn(steps, rotation);
  const movers = new Set<string>();
  const factAbout = (fact: string, { element }: ComparedPassage, { copy } = after): string =>
    shortHash(`${fact} ${placeOf(element, copy)}`);

  /** Notes a fact, and tells whether an earlier look had found it too. */
  function isSeenAgain(fact: string): boolean {
    movers.add(fact);
    return known.has(fact);
  }

  function excusesFor(old: ComparedPassage, current: ComparedPassage): Excuse[] {
    if (current.kind === 'picture') return [];
    const sightings = [
      { ...before, passage: old },
      { ...after, passage: current },
    ] as const;
    const clock = clockBetween(...sightings);
    const isClock = clock && (clock.isCertain || isSeenAgain(factAbout('clock', current)));
    const counts = { before: markedCountsIn(old), after: markedCountsIn(current) };
    return [agesBetween(...sightings), counts, ...(isClock ? [clock] : [])];
  }

  /** A number that once rose both between two looks and between two loads is a counter, also while it is slow. */
  function isCounter(edit: Edit, current: ComparedPassage): boolean {
    if (!countsUp(edit)) return false;
    const fact = factAbout(`counter ${edit.neighbours}`, current);
    const risesAgain = rotation.edits
      .get(current)
      ?.some((next) => next.removed[0]?.start === edit.added[0]?.start && countsUp(next));
    if (risesAgain || known.has(fact)) movers.add(fact);
    return movers.has(fact);
  }

  function hasOnlyNoisyEdits(old: ComparedPassage, current: ComparedPassage): boolean {
    const excuses = excusesFor(old, current);
    const excusedBefore = excuses.flatMap((excuse) => excuse.before);
    const excusedAfter = [...excuses.flatMap((excuse) => excuse.after), ...rotatingWords(current, rotation)];
    const verdicts = editsBetween(old.gist, current.gist).map(
      (edit) =>
        isCounter(edit, current) ||
        (areExcused(edit.added, excusedAfter) &&
          (areExcused(edit.removed, excusedBefore) || wasEarlierTurn(edit, current, rotation))),
    );
    return verdicts.length > 0 && verdicts.every(Boolean);
  }

  function isNoise(step: Step): boolean {
    const { kind, before: old, after: current } = step;
    if (!current) return displaced.has(step);
    if (kind === 'changed' && old) return hasOnlyNoisyEdits(old, current);
    return rotatesWholly(current, rotation) || (kind === 'moved' && rotation.shuffled.has(current));
  }

  /** Later loads are not kept, so the Compare screen learns from this what they showed of this very save. */
  const verdictOn = ({ before: old, after: current }: Step): string =>
    shortHash(JSON.stringify([after.savedAt, old?.gist, current?.gist]));

  function placesOf({ element }: ComparedPassage, { copy }: ReadVersion): [own: string, parent: string] {
    const parent = copy.parentOf(element) ?? element;
    return [shortHash(`rotates ${placeOf(element, copy)}`), shortHash(`holds rotation ${placeOf(parent, copy)}`)];
  }

  const changes = steps.filter(({ kind }) => kind !== 'same');
  const noise = new Set(changes.filter((step) => isNoise(step) || known.has(verdictOn(step))));
  const left = changes.filter((step) => !noise.has(step));
  const restless = new Set([
    ...[...rotation.edits.keys(), ...rotation.shuffled].flatMap((passage) => placesOf(passage, after)),
    ...reloads.flatMap((load, place) => rotation.arrivals[place]?.flatMap((one) => placesOf(one, load)) ?? []),
  ]);
  const isInDoubt = left.some(({ kind, before: old, after: current }) => {
    const places = current ? placesOf(current, after) : old && placesOf(old, before);
    return places?.slice(0, kind === 'changed' ? 1 : 2).some((place) => restless.has(place) || known.has(place));
  });
  const verdicts = left.length > 0 && reloads.length > 0 ? Array.from(noise, verdictOn) : [];
  return { noise, observed: [...verdicts, ...restless, ...movers], isInDoubt };
}

/** The punctuation among excused words goes with them. */
function areExcused(tokens: Token[], excused: Stretch[]): boolean {
  const left = tokens.filter((token) => !isWithin(token, excused));
  return left.length === 0 || (left.length < tokens.length && left.every(isPunctuation));
}
