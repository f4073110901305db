/** Changes as plain text, for notices and the command line. The two sides of each always differ. */
import { shortened } from '../extract/text.ts';
import type { ComparedPassage, PassageChange, Step } from '../model/automatic/comparison.ts';
import type { Comparison } from './compare-archives.ts';
import type { ReadVersion } from './read-version.ts';

const LONGEST_NEIGHBOUR = 60;

export function changeTexts(steps: Step[], comparison: Comparison, pictureWord: string): PassageChange[] {
  /** A picture stands as its description in brackets. */
  const textOf = ({ kind, text }: ComparedPassage): string => (kind === 'picture' ? `[${text || pictureWord}]` : text);

  /** What has moved is named together with what it follows. */
  function inPlace(passage: ComparedPassage, { passages }: ReadVersion): string {
    const previous = passages[passages.indexOf(passage) - 1];
    return `${previous ? shortened(textOf(previous), LONGEST_NEIGHBOUR) : ''} / ${textOf(passage)}`;
  }

  return steps.map((step) => {
    const { kind, before, after } = step;
    if (!before || !after) return { before: before ? textOf(before) : '', after: after ? textOf(after) : '' };
    const links = kind === 'moved' ? [[], []] : changedLinks(step);
    const [old = '', current = ''] =
      kind === 'moved'
        ? [inPlace(before, comparison.before), inPlace(after, comparison.after)]
        : [before, after].map((side, place) =>
            [textOf(side), ...(links[place] ?? []).map((link) => `<${link}>`)].join(' '),
          );
    return old === current ? { before: `${old} (1)`, after: `${current} (2)` } : { before: old, after: current };
  });
}

/** The link targets that only one side of a changed passage has, or all of them if only their order differs. */
export function changedLinks({ before, after }: Step): [before: string[], after: string[]] {
  const [old, current] = [before?.links ?? [], after?.links ?? []];
  if (old.join() === current.join()) return [[], []];
  const [gone, come] = [old.filter((link) => !current.includes(link)), current.filter((link) => !old.includes(link))];
  return gone.length + come.length > 0 ? [gone, come] : [old, current];
}
