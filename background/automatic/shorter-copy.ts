import type { Details } from '../../src/model/archive/packed-archive.ts';
import { loadPageAt } from '../../src/store/library/pages.ts';
import { loadTexts } from '../../src/store/search/texts.ts';

/** Adverts and headlines change between two visits, so a cut copy may have a little that the whole one lacks. */
const MISSING_PER_NEW_LETTER = 4;

/** Whether a copy that was not scrolled to its end lacks text of the page's last whole copy, and has hardly any other. */
export async function isShorterThanKnown({ text, problems }: Details, address: string): Promise<boolean> {
  if (!problems.some(({ reason, weight }) => reason === 'not-scrolled' && weight === 'note')) return false;
  const saves = (await loadPageAt(address))?.versions ?? [];
  const whole = saves.findLast(({ mode, status }) => mode === 'page' && status === 'saved');
  const known = whole && (await loadTexts([whole.id])).get(whole.id);
  if (!known) return false;
  const [ours, theirs] = [linesOf(text), linesOf(known)];
  return lengthOf(theirs.difference(ours)) > MISSING_PER_NEW_LETTER * lengthOf(ours.difference(theirs));
}

/** Only their letters, so that a clock's line stays the same line. */
const linesOf = (text: string): Set<string> => new Set(text.replace(/[^\p{L}\n]+/gu, '').split('\n'));

const lengthOf = (lines: Set<string>): number => lines.values().reduce((sum, { length }) => sum + length, 0);
