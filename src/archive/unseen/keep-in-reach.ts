import { lengthOf, PARAGRAPH } from '../../extract/article/prose.ts';
import { addSheet } from '../css/sheet-owners.ts';
import { type Draft, rootOf } from '../draft.ts';
import { drawnAround } from '../drawn-parent.ts';
import { openStyles } from '../folds/folds.ts';
import { holdsThePage } from './awaited-parts.ts';
import type { Parts } from './concealed-parts.ts';

// What may be a page's content is not erased on a guess. It comes up under the pointer instead.

/** In characters. */
const SHORTEST_PAGE = 1000;
const SCROLLS = `
  [data-sp-cuts]:hover { overflow: auto !important; text-overflow: clip !important; scrollbar-width: none !important }
  [data-sp-cuts=pane]:hover { scrollbar-width: thin !important }
  [data-sp-cuts]:hover [data-sp-track] { transform: none !important; translate: none !important }`;

/** A box that cuts off text which stays, and that no opener unfolds, scrolls. */
export function keepCutTextInReach(concealed: Parts, erased: Parts, draft: Draft): void {
  const opened = openStyles(draft.folds);
  const scroll = (box: Element): void => {
    if (opened.has(box) || !box.isConnected) return;
    box.setAttribute('data-sp-cuts', draft.live.get(box)?.cuts === 'pane' ? 'pane' : '');
    addSheet(draft, rootOf(box), SCROLLS);
  };
  const slides = new Set(draft.folds.slideShows.flatMap((show) => show.slides));
  const showing = new Set([...slides].flatMap(drawnAround));
  for (const [element, { endsInText }] of draft.live) if (endsInText && !showing.has(element)) scroll(element);
  for (const [element, { how }] of concealed) {
    if (how !== 'cut' || erased.has(element) || opened.has(element) || !/\S/.test(element.textContent)) continue;
    const around = drawnAround(element).slice(1);
    const depth = around.findIndex((outer) => draft.live.get(outer)?.cuts);
    const box = around[depth];
    if (!box || opened.has(box)) continue;
    scroll(box);
    for (const track of around.slice(0, depth))
      if (draft.live.get(track)?.isShifted) track.setAttribute('data-sp-track', '');
  }
}

/** A page that is blurred behind a dialog is no secret. Such a blur is over passages, and over most of the text. */
export function keepVeiledPageInReach(concealed: Parts, draft: Draft): void {
  const blurred = [...concealed]
    .filter(([, { how, scope }]) => how === 'blurred' && scope === 'box')
    .map(([box]) => box);
  const passages = blurred.filter((box) => lengthOf(box) >= PARAGRAPH);
  const length = passages.reduce((sum, box) => sum + lengthOf(box), 0);
  const isMost = length > SHORTEST_PAGE && length * 2 > lengthOf(draft.document.body);
  for (const box of blurred.filter(
    (one) => (isMost && passages.includes(one)) || one.matches('main, :has(main)') || holdsThePage(one),
  )) {
    concealed.delete(box);
    box.setAttribute('data-sp-veiled', '');
    addSheet(draft, rootOf(box), ':root:hover [data-sp-veiled] { filter: none !important }');
  }
}
