import type { Step } from '../model/automatic/comparison.ts';

/** Folding a single unchanged passage would save no room. */
const FEWEST_FOLDED = 2;

export type Section =
  /** Neighbouring steps of one kind are one change. They are numbered from 1. */
  { kind: 'change'; steps: Step[]; number: number } | { kind: 'context' | 'folded'; steps: Step[] };

/** A comparison as it is shown: each change with a passage on either side, and the rest of the text folded. */
export function sectionsOf(all: Step[]): Section[] {
  const runs: Step[][] = [];
  for (const step of all) {
    // An unchanged picture is no help as context, and the title stands above the comparison already.
    if (step.kind === 'same' && (step.after?.kind === 'picture' || step.after?.kind === 'title')) continue;
    const run = runs.at(-1);
    if (run?.[0]?.kind === step.kind && step.kind !== 'changed') run.push(step);
    else runs.push([step]);
  }
  let changes = 0;
  return runs.flatMap((steps, place): Section[] => {
    if (steps[0]?.kind !== 'same') return [{ kind: 'change', steps, number: ++changes }];
    const start = place > 0 ? 1 : 0;
    const end = place < runs.length - 1 ? steps.length - 1 : steps.length;
    if (end - start < FEWEST_FOLDED) return [{ kind: 'context', steps }];
    return [
      { kind: 'context', steps: steps.slice(0, start) },
      { kind: 'folded', steps: steps.slice(start, end) },
      { kind: 'context', steps: steps.slice(end) },
    ];
  });
}
