/** The edits within a passage, word by word. Evidence of noise is a stretch of text, and excuses only the words in it. */
import { diffArrays } from 'diff';

/** Offsets in a passage's gist. An empty stretch is the gap between two words. */
export interface Stretch {
  start: number;
  end: number;
}

export interface Token extends Stretch {
  text: string;
}

export interface Edit {
  removed: Token[];
  added: Token[];
  /** In the earlier and the later text, from the last word before it that stayed to the first one after it. */
  gaps: [before: Stretch, after: Stretch];
  /** Those two words. */
  neighbours: string;
}

/** Stretches of the two sides of a changed passage. */
export interface Excuse {
  before: Stretch[];
  after: Stretch[];
}

const SPACELESS = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]`;
/** A word, or a number with its separators as in 1,204 and 09:15, or any other character. */
const TOKEN = new RegExp(String.raw`[[\p{L}\p{N}\p{M}]--${SPACELESS}]+(?:[.,:٫٬]\p{N}+)*|\S`, 'gv');
/** Past this many edits a passage counts as rewritten, since the time grows with their square. */
const MOST_EDITS = 2000;

export function tokensOf(text: string): Token[] {
  return Array.from(text.matchAll(TOKEN), (match) => ({ text: match[0], ...stretchOf(match) }));
}

export function stretchOf({ index, 0: text }: RegExpExecArray): Stretch {
  return { start: index, end: index + text.length };
}

export function editsBetween(before: string, after: string): Edit[] {
  const [old, current] = [tokensOf(before), tokensOf(after)];
  const textsOf = (tokens: Token[]): string[] => tokens.map(({ text }) => text);
  const runs = diffArrays(textsOf(old), textsOf(current), { maxEditLength: MOST_EDITS }) ?? [];
  const edits: Edit[] = [];
  let [oldStart, newStart, oldEnd, newEnd] = [0, 0, 0, 0];

  function endEdit(): void {
    if (oldEnd === oldStart && newEnd === newStart) return;
    edits.push({
      removed: old.slice(oldStart, oldEnd),
      added: current.slice(newStart, newEnd),
      gaps: [
        { start: old[oldStart - 1]?.end ?? 0, end: old[oldEnd]?.start ?? before.length },
        { start: current[newStart - 1]?.end ?? 0, end: current[newEnd]?.start ?? after.length },
      ],
      neighbours: `${current[newStart - 1]?.text ?? ''} ${current[newEnd]?.text ?? ''}`,
    });
  }

  for (const { added, removed, count } of runs) {
    if (removed) oldEnd += count;
    else if (added) newEnd += count;
    else {
      endEdit();
      oldStart = oldEnd += count;
      newStart = newEnd += count;
    }
  }
  [oldEnd, newEnd] = [old.length, current.length];
  endEdit();
  return edits;
}

export function isWithin({ start, end }: Stretch, stretches: Stretch[]): boolean {
  return stretches.some((stretch) => start < stretch.end && stretch.start < end);
}

export function isPunctuation({ text }: Token): boolean {
  return /^\p{P}$/u.test(text);
}

/** With the digits of Arabic and Persian, and wide ones, as 0 to 9. Every offset stays. */
export function withPlainDigits(text: string): string {
  // Each of these runs of ten begins at a multiple of 16.
  return text.replace(/[٠-٩۰-۹０-９]/g, (digit) => String(digit.charCodeAt(0) % 16));
}
