import type { Appearance, Viewport } from '../../model/archive/appearance.ts';
import type { Difference } from '../../model/archive/problem.ts';

/** The attribute by which an element of the page is found in the copy. It is random, so that no page holds it. */
export const SAMPLE_ATTRIBUTE = `data-sp-${crypto.getRandomValues(new Uint32Array(1)).join('')}`;
/** In a frame's markup the quotes are escaped, once for each level. */
const QUOTE = '(?:"|&(?:amp;)*quot;)?';
const WRITTEN_NUMBER = new RegExp(` ${SAMPLE_ATTRIBUTE}=${QUOTE}\\d+${QUOTE}`, 'g');

/** One element as the page showed it, and the words for it. */
export interface Sample extends Pick<Difference, 'part' | 'heading'> {
  number: number;
  appearance: Appearance;
  text: string;
}

/** The samples of the page or of one frame, in order. `number` is on its root. */
export interface SampledDocument {
  number: number;
  viewport: Viewport;
  samples: Sample[];
}

export function withoutSampleNumbers(html: string): string {
  return html.replace(WRITTEN_NUMBER, '');
}
