/** One change to a text: what stood from `start` to `end` gives way to `text`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** The one splice that turns a text into another. Where several would, it is the one nearest the start. */
export function spliceBetween(before: string, after: string): Splice {
  // By code points, so that no splice ends within an emoji.
  const [old, now] = [Array.from(before), Array.from(after)];
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  while (head < most - tail && old[head] === now[head]) head++;
  const start = old.slice(0, head).join('').length;
  const tailLength = old.slice(old.length - tail).join('').length;
  return { start, end: before.length - tailLength, text: after.slice(start, after.length - tailLength) };
}

/**
 * A text with two edits that were both made to `base`. Where they meet, the lines concerned are there twice: as stored,
 * and then as typed.
 */
export function mergeText(base: string, stored: string, typed: string): string {
  if (stored === base || stored === typed) return typed;
  if (typed === base) return stored;
  const splices = [spliceBetween(base, stored), spliceBetween(base, typed)] as const;
  const [first, second] = splices[0].start <= splices[1].start ? splices : [splices[1], splices[0]];
  // Lines that were put in front do not touch what is typed at the start of the next.
  const areApart = first.end < second.start || (first.end === second.start && first.text.endsWith('\n'));
  if (areApart)
    return (
      base.slice(0, first.start) +
      first.text +
      base.slice(first.end, second.start) +
      second.text +
      base.slice(second.end)
    );
  const before = base.slice(0, first.start).replace(/[^\n]+$/, '');
  const after = base.slice(Math.max(first.end, second.end)).replace(/^[^\n]+/, '');
  const versions = [stored, typed].map((text) => text.slice(before.length, text.length - after.length));
  return before + versions.filter((lines) => lines.trim()).join('\n\n') + after;
}
