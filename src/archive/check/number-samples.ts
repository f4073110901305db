import { HEADINGS } from '../../extract/article/prose.ts';
import { collapseSpace, shortened } from '../../extract/text.ts';
import type { Appearance } from '../../model/archive/appearance.ts';
import type { Difference } from '../../model/archive/problem.ts';
import { type Root, selectIn } from '../draft.ts';
import type { Pass } from '../pass.ts';
import { ownTextOf } from './appearance-of.ts';
import { SAMPLE_ATTRIBUTE, type Sample } from './sample.ts';

const LONGEST_HEADING = 60;
const PARTS: [Difference['part'], string][] = [
  ['picture', 'img, canvas, svg, video'],
  ['frame', 'iframe'],
  ['table', 'table, [role=table], [role=grid]'],
  ['code', 'pre'],
  ['formula', 'math'],
  ['list', 'ul, ol, dl, [role=list]'],
  ['form', 'form'],
];

/** Numbers the elements whose appearance was observed. What the rules removed, and what no reader could see, is no difference. */
export const numberSamples: Pass = (draft, { sampled }) => {
  const viewport = draft.snapshot.live?.viewport;
  if (!viewport || !sampled) return;
  const last = sampled.at(-1);
  if (draft.depth > 0 && !last) return;
  const rootNumber = last ? last.number + last.samples.length + 1 : 0;
  draft.document.documentElement.setAttribute(SAMPLE_ATTRIBUTE, String(rootNumber));
  const samples: Sample[] = [];
  let heading: string | undefined;
  for (const element of inOrder(draft.document)) {
    if (element.matches(HEADINGS)) heading = wordsOf(element) || heading;
    const appearance = draft.live.get(element)?.appearance;
    if (!appearance || draft.erased.has(element)) continue;
    const [number, text] = [rootNumber + samples.length + 1, ownTextOf(element)];
    element.setAttribute(SAMPLE_ATTRIBUTE, String(number));
    samples.push({ number, appearance, text, heading, part: partOf(element, appearance, text) });
  }
  sampled.push({ number: rootNumber, viewport, samples });
};

function* inOrder(root: Root): Generator<Element> {
  for (const element of selectIn(root, '*')) {
    yield element;
    if (element.shadowRoot) yield* inOrder(element.shadowRoot);
  }
}

function wordsOf(heading: Element): string {
  // Without the sign that links to a heading.
  const words = collapseSpace(heading.textContent).replace(/[#¶§\p{Cf}\p{Co}]/gu, '');
  return shortened(words.trim(), LONGEST_HEADING);
}

function partOf(element: Element, { picture }: Appearance, text: string): Sample['part'] {
  if (picture && !text) return 'picture';
  return PARTS.find(([, selector]) => element.closest(selector))?.[0] ?? (text ? 'text' : 'block');
}
