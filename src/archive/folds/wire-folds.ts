import type { Pass } from '../pass.ts';
import { controlsOf, type Disclosure, HIDDEN_STYLE, type Styles, type SlideShow } from './folds.ts';
import { Switchboard } from './switchboard.ts';

/**
 * Makes the page's own openers work without their scripts. An unseen checkbox, radio button or label lies over each,
 * and a rule shows or hides a part once that is changed. Until then nothing looks different.
 */
export const wireFolds: Pass = (draft) => {
  const { disclosures, slideShows } = draft.folds;
  const board = new Switchboard(draft);
  for (const disclosure of disclosures) if (disclosure.opener.isConnected) wireDisclosure(disclosure, board);
  for (const show of slideShows)
    if (controlsOf(show).every(({ isConnected }) => isConnected)) wireSlideShow(show, board);
  board.addRules();
};

function wireDisclosure(
  { opener, panel, by, isOpen, changes, tabList, closers }: Disclosure,
  board: Switchboard,
): void {
  if (by === 'link') board.restyle(`:is(${board.selectorOf([panel])},${board.selectorOf([panel])} *):target`, changes);
  if (by === 'hover') board.restyle(`${board.selectorOf([opener, panel])}:is(:hover,:focus-within)`, changes);
  if (by !== 'switch') return;
  const input = board.switchOver(opener, isOpen, tabList);
  board.restyle(`#${CSS.escape(input.id)}${input.hasAttribute('checked') ? ':not(:checked)' : ':checked'}`, changes);
  for (const closer of closers) if (closer.isConnected) board.labelOver(closer, input);
}

/** Each arrow holds a label for every stop, of which only the one for the stop beside the chosen one shows. */
function wireSlideShow({ slides, stops, current, dots, previous, next }: SlideShow, board: Switchboard): void {
  const group = slides[0] as Element;
  const inputs = stops.map((_, stop) => {
    const dot = dots[stop];
    return dot
      ? board.switchOver(dot, stop === current, group)
      : board.switchBehind((next ?? previous) as Element, stop === current, group, String(stop + 1));
  });
  for (const [stop, input] of inputs.entries()) {
    const labels = (
      [
        [previous, -1],
        [next, 1],
      ] as const
    ).flatMap(([arrow, step]) =>
      arrow ? board.labelOver(arrow, inputs.at((stop + step) % inputs.length) as Element) : [],
    );
    board.restyle(`#${CSS.escape(input.id)}:checked`, stops[stop] as Styles);
    board.restyle(`#${CSS.escape(input.id)}:not(:checked)`, new Map(labels.map((label) => [label, HIDDEN_STYLE])));
  }
}
