/** What a watch reports: the changes between two saves, less those that only show what one of the copies lacks. */
import type { PackedArchive } from '../model/archive/packed-archive.ts';
import { type Problem, standInAmong } from '../model/archive/problem.ts';
import type { ComparedPassage, PassageChange, Step } from '../model/automatic/comparison.ts';
import { changeTexts } from './change-texts.ts';
import { compareArchives, type Comparison, type Saves } from './compare-archives.ts';
import { editsBetween } from './noise/edits.ts';
import type { ReadVersion } from './read-version.ts';

export interface RealChanges extends Pick<Comparison, 'observed' | 'isInDoubt'> {
  changes: PassageChange[];
  /** The labels of the picked parts that the page no longer has. */
  lostParts: string[];
  /** Whether the later copy has a kind of thing that the earlier failed to get, so that it is the one to compare with. */
  lacksLess: boolean;
}

/** `pictureWord` stands for a picture without a description. */
export async function realChanges(saves: Saves, pictureWord = 'picture'): Promise<RealChanges> {
  const { before, after } = saves;
  const [oldGaps, newGaps] = [gapsOf(before, after), gapsOf(after, before)];
  const reloads = saves.reloads?.filter((load) => isSamePage(after, load));
  const withSheets = !lacks([...oldGaps, ...newGaps], 'stylesheet');
  const comparison = await compareArchives({ ...saves, reloads }, { withSheets });

  function isNews({ kind, before: old, after: current }: Step): boolean {
    if (kind === 'same') return false;
    // A copy without its styles has the text that they hide.
    if (old && lacks(oldGaps, 'stylesheet') && kind !== 'moved' && addsNothing(old, current)) return false;
    if (!old) return !current || !mayLack(current, comparison.after, oldGaps);
    return current !== undefined || !(lacks(newGaps, 'content') || mayLack(old, comparison.before, newGaps));
  }

  const news = comparison.steps.filter(isNews);
  const changes = changeTexts(news, comparison, pictureWord);
  const newlyLost = comparison.lostParts.filter((part) => !comparison.before.lostParts.includes(part));
  const labelOf = ({ label }: { label: string }): string => label || `[${pictureWord}]`;
  // Even a part that was empty, or that a cut copy may only have missed, does not go in silence.
  if (changes.length === 0) changes.push(...newlyLost.map((part) => ({ before: labelOf(part), after: '' })));
  if (changes.length + comparison.asides.length === 0 && isRevisedPdf(saves))
    changes.push({ before: '[PDF] (1)', after: '[PDF] (2)' });
  const { observed, isInDoubt, lostParts } = comparison;
  const lacksLess = oldGaps.some(({ subject }) => !lacks(newGaps, subject));
  return { changes, lacksLess, lostParts: lostParts.map(labelOf), observed, isInDoubt };
}

/** Only a PDF's words are read, so other bytes count as a change unless the server makes the file anew each time. */
function isRevisedPdf({ before, after, reloads = [] }: Saves): boolean {
  const { markup, meta } = after.record;
  return (
    meta.type !== undefined &&
    before.record.markup !== markup &&
    reloads.every(({ record }) => record.markup === markup)
  );
}

/** What one copy failed to get and the other did not. */
function gapsOf({ details }: PackedArchive, other: PackedArchive): Problem[] {
  const keyOf = ({ subject, reason, url }: Problem): string => [subject, reason, url].join();
  const shared = new Set(other.details.problems.map(keyOf));
  return details.problems.filter(
    (problem) => problem.weight !== 'note' && !problem.difference && !shared.has(keyOf(problem)),
  );
}

function lacks(gaps: Problem[], wanted: Problem['subject']): boolean {
  return gaps.some(({ subject }) => subject === wanted);
}

/** Whether a passage of one copy may be what the other failed to load. */
function mayLack(passage: ComparedPassage, { copy }: ReadVersion, gaps: Problem[]): boolean {
  if (passage.element.ownerDocument !== copy.page && lacks(gaps, 'frame')) return true;
  if (passage.kind !== 'picture') return false;
  const isThatPicture = ({ subject, url }: Problem): boolean =>
    subject === 'image' && (!url || !passage.url || url === passage.url);
  return lacks(gaps, 'content') || gaps.some(isThatPicture);
}

function addsNothing(old: ComparedPassage, current: ComparedPassage | undefined): boolean {
  return editsBetween(old.gist, current?.gist ?? '').every(({ added }) => added.length === 0);
}

/** A later load that has lost most of the first, as a "too many requests" page has, shows nothing. */
function isSamePage({ details: first }: PackedArchive, { details: later }: PackedArchive): boolean {
  if (standInAmong(later.problems) !== standInAmong(first.problems)) return false;
  const wordsOf = (text: string): Set<string> => new Set(text.match(/\p{L}+/gu));
  const words = wordsOf(first.text);
  return words.intersection(wordsOf(later.text)).size * 2 >= words.size;
}
