import type { Draft } from '../draft.ts';
import { drawnChildren } from '../drawn-parent.ts';
import type { Parts } from '../unseen/concealed-parts.ts';
import { hasWords } from '../unseen/concealment.ts';
import type { StyleProbe } from '../unseen/style-probe.ts';
import { controlsIn } from './controls.ts';
import { controlsOf, HIDDEN_STYLE, type Styles, type SlideShow } from './folds.ts';
import { important, stylesOpening } from './open-style.ts';
import { CHOSEN, controlsFor } from './slide-controls.ts';

/** More are a list. */
const MOST_SLIDES = 200;
const CLONE = /clone|duplicate/i;

/** Carousels, and tabs that no markup declares: like siblings of which some show, with their dots or arrows. */
export function findSlideShows(
  parts: Element[],
  taken: Set<Element>,
  concealed: Parts,
  draft: Draft,
  probe: StyleProbe,
): SlideShow[] {
  return Array.from(Map.groupBy(parts, (part) => part.parentElement)).flatMap(([track, [first]]) => {
    // Slides are no part of a sentence.
    if (!track || !first || drawnChildren(track).some(hasWords)) return [];
    const isInRow = draft.live.get(first)?.place !== undefined && concealed.get(first)?.byLayout === true;
    const alike = [...track.children].filter(
      (other) => other.localName === first.localName && sharesClass(other, first),
    );
    const siblings = isInRow ? alike : stackAmong(alike, concealed, probe);
    const slides = siblings.filter((slide) => !CLONE.test(slide.getAttribute('class') ?? '') || !concealed.has(slide));
    const shown = slides.filter((slide) => concealed.get(slide)?.scope !== 'box');
    const [front] = shown;
    const takeTurns = shown.length < slides.length && slides.length <= MOST_SLIDES;
    if (!front || !takeTurns || (shown.length > 1 && !isInRow)) return [];
    const current = slides.indexOf(front);
    const controls = controlsFor(track, slides, current, shown.length, taken, probe);
    const [control] = controlsOf(controls);
    if (!control) return [];
    for (const one of controlsOf(controls)) taken.add(one);

    const styles = slides.map((slide) => stylesOpening(slide, control, concealed, probe, front));
    const stylesAt = (index: number): Styles => {
      const slide = slides[index] as Element;
      return isInRow
        ? shiftedTo(slide, front, siblings, draft)
        : inPlaceOf(front, slide, styles[index] as Styles, probe);
    };
    // Where a dot stands for several slides, it leads to the first of them.
    const count = controls.dots.length || slides.length;
    const step = count < slides.length ? shown.length : 1;
    const own = Math.min(Math.round(current / step), count - 1);
    const stops = Array.from({ length: count }, (_, stop): Styles =>
      stop === own ? new Map() : stylesAt(Math.min(stop * step, slides.length - 1)),
    );
    return {
      ...controls,
      slides,
      stops,
      current: own,
      opened: new Map(styles.flatMap((style) => [...style].filter(([, one]) => one !== HIDDEN_STYLE))),
    };
  });
}

/** Slides without a box of their own stand among other things. They are the hidden ones, and the one that shows by them. */
function stackAmong(siblings: Element[], concealed: Parts, probe: StyleProbe): Element[] {
  const isHidden = (one: Element): boolean => concealed.get(one)?.scope === 'box';
  if (siblings.length > MOST_SLIDES || siblings.filter((one) => !isHidden(one)).length <= 1) return siblings;
  const [from, to] = [siblings.findIndex(isHidden), siblings.findLastIndex(isHidden) + 1];
  const stack = siblings.slice(from, to);
  if (!stack.every(isHidden)) return stack;
  const isSlide = (one?: Element): one is Element => one !== undefined && controlsIn(one, probe).length < 2;
  const [before, after] = [siblings[from - 1], siblings[to]];
  if (isSlide(before)) return [before, ...stack];
  return isSlide(after) ? [...stack, after] : stack;
}

function sharesClass(one: Element, other: Element): boolean {
  const isPlain = (element: Element): boolean => element.classList.length === 0 || element.matches(CHOSEN);
  const names = [...one.classList];
  // `language-c` and `language-python` are of one kind too.
  const kinds = [...other.classList].map((name) => name.split('-')[0]);
  return (
    names.some((name) => kinds.includes(name.split('-')[0])) ||
    (isPlain(one) && other.classList.length <= 1) ||
    (isPlain(other) && names.length <= 1)
  );
}

/** A row moves along, by a share of a slide's size where all have one size, so that it still fits at another width. */
function shiftedTo(slide: Element, front: Element, row: Element[], { live }: Draft): Styles {
  const placeOf = (element: Element): [number, number, number, number] => live.get(element)?.place ?? [0, 0, 0, 0];
  const [[left, top], [frontLeft, frontTop, width]] = [placeOf(slide), placeOf(front)];
  const isEven = width > 0 && row.every((one) => Math.abs(placeOf(one)[2] - width) < 1);
  const across = isEven ? `${(((frontLeft - left) / width) * 100).toFixed(2)}%` : `${Math.round(frontLeft - left)}px`;
  const down = Math.abs(frontTop - top) > Math.abs(frontLeft - left) ? Math.round(frontTop - top) : 0;
  const style = important(`translate:${across} ${down}px`);
  return new Map(row.map((one) => [one, style]));
}

/** The slide that showed gives up its place, unless the slides all keep theirs, as in a grid's one cell. */
function inPlaceOf(front: Element, slide: Element, opening: Styles, probe: StyleProbe): Styles {
  const [{ position }, own] = [probe.styleOf(front), probe.styleOf(slide)];
  const hasOwnPlace = own.display !== 'none' && own.position !== 'absolute';
  const staysLaidOut = hasOwnPlace || (own.display !== 'none' && position === 'absolute');
  return new Map([
    ...opening,
    [slide, `${opening.get(slide)};${hasOwnPlace ? '' : important(`position:${position};transform:none`)}`],
    [front, staysLaidOut ? important('opacity:0;pointer-events:none') : HIDDEN_STYLE],
  ]);
}
