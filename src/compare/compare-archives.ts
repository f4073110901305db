/** The one comparison: of watches, visits, `--if-changed` and the Compare screen. Needs a DOM. */
import type { PackedArchive } from '../model/archive/packed-archive.ts';
import type { ComparedPassage, Step } from '../model/automatic/comparison.ts';
import { type Part, type WatchedParts, WHOLE_PAGE } from '../model/automatic/watched-parts.ts';
import { comparePassages } from './compare-passages.ts';
import { siftNoise, type Sifted } from './noise/sift-noise.ts';
import { type ReadVersion, versionReader } from './read-version.ts';

export interface Saves {
  before: PackedArchive;
  after: PackedArchive;
  /** The page loaded again, a moment after `after`. */
  reloads?: PackedArchive[];
  parts?: WatchedParts;
  /** What earlier comparisons of the page observed. */
  observed?: string[];
}

export interface Comparison extends Omit<Sifted, 'noise'> {
  before: ReadVersion;
  after: ReadVersion;
  /** Through all that counts, with what stayed the same. */
  steps: Step[];
  /** What differs and does not count: adverts, other noise, and what the user chose to pass over. */
  asides: Step[];
  /** The picked parts that the later save does not have. */
  lostParts: Part[];
}

export async function compareArchives(saves: Saves, { withSheets = true } = {}): Promise<Comparison> {
  const { parts = WHOLE_PAGE, reloads = [] } = saves;
  const read = versionReader(parts, withSheets);
  const [before, after] = [await read(saves.before), await read(saves.after)];
  const later = await Array.fromAsync(reloads, read);
  const lostParts = after.lostParts.filter((part) => later.every((load) => load.lostParts.includes(part)));
  // What a lost part said may now stand anywhere.
  const isLimited = parts.picked.length > 0 && !lostParts.some((part) => before.lostParts.includes(part));

  const counts = (passage: ComparedPassage, { ignored }: ReadVersion): boolean =>
    !passage.isAdvert && !ignored.has(passage) && (passage.isPicked || !isLimited);
  const counted = (version: ReadVersion): ReadVersion => ({
    ...version,
    passages: version.passages.filter((passage) => counts(passage, version)),
  });
  const uncounted = (version: ReadVersion): ComparedPassage[] =>
    version.passages.filter((passage) => !counts(passage, version));

  const loads = { before: counted(before), after: counted(after), reloads: later.map(counted) };
  const all = comparePassages(loads.before.passages, loads.after.passages);
  const { noise, ...sifted } = siftNoise(all, loads, new Set(saves.observed));
  const passedOver = comparePassages(uncounted(before), uncounted(after)).filter(({ kind }) => kind !== 'same');
  const steps = all.filter((step) => !noise.has(step));
  return { ...sifted, before, after, steps, asides: [...noise, ...passedOver], lostParts };
}
