import { diffArrays } from 'diff';

/** A stretch of a changed passage. */
export interface WordSpan {
  kind: 'same' | 'removed' | 'added';
  text: string;
}

const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });
/** Past this many edits a passage is shown as rewritten, since the time grows with their square. */
const MOST_EDITS = 2000;
/** Passages that share less of their text have only small words in common, and one has replaced the other. */
const LEAST_SHARED = 1 / 3;
/** Two edits with no more than this many characters between them are shown as one. */
const LONGEST_GAP = 3;

export function wordsOf(text: string): Set<string> {
  const words = Array.from(WORDS.segment(text.toLowerCase())).filter(({ isWordLike }) => isWordLike);
  return new Set(words.map(({ segment }) => segment));
}

/** Words, and what stands between them. */
export function piecesOf(text: string): string[] {
  return Array.from(WORDS.segment(text), ({ segment }) => segment);
}

/** The words that differ, also in scripts without spaces. Edits that nearly touch are one. */
export function compareWords(before: string, after: string): WordSpan[] {
  const parts = diffArrays(piecesOf(before), piecesOf(after), { maxEditLength: MOST_EDITS });
  const shared = parts?.flatMap(({ value, added, removed }) => (added || removed ? [] : value)).join('') ?? '';
  if (!parts || shared.length < Math.min(before.length, after.length) * LEAST_SHARED) return edit(before, after);
  const spans: WordSpan[] = [];
  let [removedText, addedText] = ['', ''];
  for (const [index, { value, added, removed }] of parts.entries()) {
    const text = value.join('');
    const isShortGap = text.length <= LONGEST_GAP && index > 0 && index < parts.length - 1;
    if (added || removed || isShortGap) {
      if (!added) removedText += text;
      if (!removed) addedText += text;
      continue;
    }
    spans.push(...edit(removedText, addedText), { kind: 'same', text });
    [removedText, addedText] = ['', ''];
  }
  return [...spans, ...edit(removedText, addedText)];
}

function edit(removedText: string, addedText: string): WordSpan[] {
  const spans: WordSpan[] = [
    { kind: 'removed', text: removedText },
    { kind: 'added', text: addedText },
  ];
  return spans.filter(({ text }) => text);
}
