/** Comparisons of pages made from a little markup. */
import type { Saves } from '../compare/compare-archives.ts';
import { type RealChanges, realChanges } from '../compare/real-changes.ts';
import { samplePacked } from './sample-saves.ts';

export const STORY = `<h1>Herons</h1><p>The grey heron waits by the river, all day and most of the night.
  <p>It eats fish, frogs and now and then a duckling, and it nests in tall trees with others of its kind.</p>`;

type Load = string | [body: string, sample: Parameters<typeof samplePacked>[1]];

/** The two forms of a template such as `<p>{3|4} views`. */
export function formsOf(template: string): string[] {
  return ['$1', '$2'].map((form) => template.replace(/\{([^{}|]*)\|([^{}]*)\}/g, form));
}

/** Compares the first load with the second. Any others are reloads. */
export async function compareLoads(loads: Load[], more: Partial<Saves> = {}): Promise<RealChanges> {
  const [before, after, ...reloads] = await Promise.all(
    loads.map((load) => {
      const [body, sample] = typeof load === 'string' ? [load] : load;
      return samplePacked(`<main>${STORY}</main>${body}`, sample);
    }),
  );
  if (!before || !after) throw new Error('A comparison needs two loads.');
  return realChanges({ before, after, reloads, ...more });
}
