/** Changes as plain text, for notices and the command line. The two sides of each always differ. */
import { shortened } from '../extract/text.ts';
import type { ComparedPassage, PassageChange, Step } from '../model/automatic/comparison.ts';
import type { Comparison } from './compare-archives.ts';
import type { ReadVersion } from './read-version.ts';

const LONGEST_NEIGHBOUR = 60;

export function changeTexts(steps: Step[], comparison: Comparison, pictureWord: string): PassageChange[] {
  /** A picture stands as its description in brackets. */
  const textOf = ({ kind, text }: ComparedPassage): string => (kind === 'picture' ? `[${text || pictureWord}]` : text);

  /** What has moved is named together with the text that it follows. Each entry of a list may have the same icon. */
  function inPlace(moved: ComparedPassage[], { passages }: ReadVersion): string {
    const start = moved[0] ? passages.indexOf(moved[0]) : 0;
    const previous = passages.findLast(({ kind }, place) => place < start && kind !== 'picture');
    return [previous ? shortened(textOf(previous), LONGEST_NEIGHBOUR) : '', ...moved.map(textOf)].join(' / ');
  }

  function sideOf(run: Step[], side: 'before' | 'after'): string {
    const passages = run.flatMap((step) => step[side] ?? []);
    const [step] = run;
    if (step?.kind === 'moved') return inPlace(passages, comparison[side]);
    const links = step?.kind === 'changed' ? changedLinks(step)[side] : [];
    return [...passages.map(textOf), ...links.map((link) => `<${link}>`)].join(' ');
  }

  return withMovesJoined(steps, comparison.after).map((run) => {
    const [before, after] = [sideOf(run, 'before'), sideOf(run, 'after')];
    return before === after ? { before: `${before} (1)`, after: `${after} (2)` } : { before, after };
  });
}

/** Each step alone, but for the passages that have moved to one place, as those of a list's entry do. */
function withMovesJoined(steps: Step[], { passages }: ReadVersion): Step[][] {
  const previousOf = new Map(passages.map((passage, place) => [passage, passages[place - 1]]));
  const runs: Step[][] = [];
  for (const step of steps) {
    const last = runs.at(-1)?.at(-1);
    const goesOn =
      step.kind === 'moved' && last?.kind === 'moved' && step.after && previousOf.get(step.after) === last.after;
    if (goesOn) runs.at(-1)?.push(step);
    else runs.push([step]);
  }
  return runs;
}

/** The link targets that only one side of a changed passage has, or all of them if only their order differs. */
export function changedLinks({ before, after }: Step): Record<'before' | 'after', string[]> {
  const [old, current] = [before?.links ?? [], after?.links ?? []];
  if (old.join() === current.join()) return { before: [], after: [] };
  const [gone, come] = [old.filter((link) => !current.includes(link)), current.filter((link) => !old.includes(link))];
  return gone.length + come.length > 0 ? { before: gone, after: come } : { before: old, after: current };
}
