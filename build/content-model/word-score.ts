export interface Score {
  f1: number;
  precision: number;
  recall: number;
}

function countWords(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);

/** WCXB's measure: the words that two texts share, in any order. */
export function wordScore(text: string, wantedText: string): Score {
  const [got, wanted] = [countWords(text), countWords(wantedText)];
  if (got.size === 0 || wanted.size === 0) {
    const bothEmpty = Number(got.size === wanted.size);
    return { f1: bothEmpty, precision: bothEmpty, recall: bothEmpty };
  }
  const shared = sum(Array.from(wanted, ([word, count]) => Math.min(count, got.get(word) ?? 0)));
  const [precision, recall] = [shared / sum(got.values()), shared / sum(wanted.values())];
  return { f1: shared > 0 ? (2 * precision * recall) / (precision + recall) : 0, precision, recall };
}

export function meanScore(scores: Score[]): Score {
  const mean = (field: keyof Score): number =>
    Number((sum(scores.map((one) => one[field])) / scores.length).toFixed(3));
  return { f1: mean('f1'), precision: mean('precision'), recall: mean('recall') };
}
