/** The ranges of a `unicode-range` value, as pairs of code points. */
export function codePointRanges(unicodeRange = 'U+0-10FFFF'): [first: number, last: number][] {
  return Array.from(unicodeRange.matchAll(/u\+([\da-f?]+)(?:-([\da-f]+))?/gi), ([, first = '', last = first]) => [
    parseInt(first.replaceAll('?', '0'), 16),
    parseInt(last.replaceAll('?', 'f'), 16),
  ]);
}

/** A test for whether a character falls in a `unicode-range`. */
export function coverage(unicodeRange?: string): (character: string) => boolean {
  const ranges = codePointRanges(unicodeRange);
  return (character) => {
    const point = character.codePointAt(0) ?? 0;
    return ranges.some(([first, last]) => first <= point && point <= last);
  };
}
