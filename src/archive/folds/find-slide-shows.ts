import type { Draft } from '../draft.ts';
import { drawnAround, drawnChildren } from '../drawn-parent.ts';
import type { Parts } from '../unseen/concealed-parts.ts';
import { hasWords } from '../unseen/concealment.ts';
import type { StyleProbe } from '../unseen/style-probe.ts';
import { controlsIn, saysTurn, takesSwitch } from './controls.ts';
import { controlsOf, HIDDEN_LOOK, type Looks, type SlideShow } from './folds.ts';
import { important, looksOpening } from './open-look.ts';

/** How many boxes may lie between the slides and the one that also holds their controls. */
const MOST_WRAPPERS = 4;
/** A box with more elements than this beside the slides is the page around them. */
const MOST_BESIDE = 200;
/** More are a list. */
const MOST_SLIDES = 200;
const CLONE = /clone|duplicate/i;
const NAMED_AS_DOTS = /(?<![a-z])(tabs?|dots?|nav)(?![a-z])|indicator|pagination|bullet|pager|switch|thumb/i;
const CHOSEN =
  '[class*=active i], [class*=current i], [class*=selected i], [aria-current], [aria-pressed=true], [checked] + label';

type Controls = Pick<SlideShow, 'dots' | 'previous' | 'next'>;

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
    const siblings = [...track.children].filter(
      (other) => other.localName === first.localName && sharesClass(other, first),
    );
    const isInRow = draft.live.get(first)?.place !== undefined && concealed.get(first)?.byLayout === true;
    const slides = siblings.filter((slide) => !CLONE.test(slide.getAttribute('class') ?? '') || !concealed.has(slide));
    const shown = slides.filter((slide) => concealed.get(slide)?.scope !== 'box');
    const [front] = shown;
    if (slides.length > MOST_SLIDES) return [];
    if (!front || shown.length === slides.length || (shown.length > 1 && !isInRow)) return [];
    const current = slides.indexOf(front);
    const controls = controlsFor(track, slides, current, shown.length, taken, probe);
    const [control] = controlsOf(controls);
    if (!control) return [];
    for (const one of controlsOf(controls)) taken.add(one);

    const looks = slides.map((slide) => looksOpening(slide, control, concealed, probe, front));
    const lookAt = (index: number): Looks => {
      const slide = slides[index] as Element;
      return isInRow ? shiftedTo(slide, front, siblings, draft) : inPlaceOf(front, slide, looks[index] as Looks, probe);
    };
    // Where a dot stands for several slides, it leads to the first of them.
    const count = controls.dots.length || slides.length;
    const step = count < slides.length ? shown.length : 1;
    const own = Math.min(Math.round(current / step), count - 1);
    const stops = Array.from({ length: count }, (_, stop): Looks =>
      stop === own ? new Map() : lookAt(Math.min(stop * step, slides.length - 1)),
    );
    return {
      ...controls,
      slides,
      stops,
      current: own,
      opened: new Map(looks.flatMap((look) => [...look].filter(([, one]) => one !== HIDDEN_LOOK))),
    };
  });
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

function controlsFor(
  track: Element,
  slides: Element[],
  current: number,
  inView: number,
  taken: Set<Element>,
  probe: StyleProbe,
): Controls {
  const isSlide = new Set(slides);
  const beside: Element[] = [];
  let inner: Element | undefined;
  let [size, found]: [number, Controls] = [0, { dots: [] }];
  for (const box of drawnAround(track).slice(0, MOST_WRAPPERS + 1)) {
    const others = [...(box.shadowRoot ?? box).children].filter((child) => child !== inner && !isSlide.has(child));
    size += others.reduce((sum, other) => sum + other.querySelectorAll('*').length + 1, 0);
    if (size > MOST_BESIDE + 4 * slides.length) break;
    beside.push(...others.flatMap((other) => controlsIn(other, probe)).filter((control) => !taken.has(control)));
    const [previous, next] = (['previous', 'next'] as const).map((way) => beside.find((one) => saysTurn(one, way)));
    const rest = beside.filter((control) => control !== previous && control !== next);
    found = {
      previous,
      next: next === previous ? undefined : next,
      dots: dotsAmong(rest, others, slides.length, current, inView),
    };
    if (found.dots.length > 0 || (previous && next)) break;
    inner = box;
  }
  // A lone "Next" is more likely a form's, whose later steps are not for reading.
  const hasArrows = found.previous && found.next;
  return hasArrows || found.dots.length > 0 || (slides.length > 2 && found.next && !track.closest('form'))
    ? found
    : { dots: [] };
}

/** As many like controls as there are slides, or views of them. They must also be named so, or mark the one that shows. */
function dotsAmong(controls: Element[], boxes: Element[], slides: number, current: number, inView: number): Element[] {
  const rowOf = (control: Element): Element | null => {
    const parent = control.parentElement;
    return parent?.localName === 'li' ? parent.parentElement : parent;
  };
  const rows = Map.groupBy(controls, rowOf);
  // Dots and tabs are often bare list items, which only a script knows to be controls.
  for (const row of boxes.flatMap((box) => [box, ...box.querySelectorAll('ol, ul, div')]))
    if (
      !rows.has(row) &&
      isNamedAsDots(row) &&
      [...row.children].every(takesSwitch) &&
      (row.querySelector(CHOSEN) || row.textContent.trim().length < 3 * row.childElementCount)
    )
      rows.set(row, [...row.children]);
  for (const [row, dots] of rows) {
    const fits = dots.length === slides || (inView > 1 && dots.length === Math.ceil(slides / inView));
    if (!row || dots.length < 2 || !fits) continue;
    const isChosen = (dot: Element): boolean =>
      dot.matches(CHOSEN) || (dot.parentElement !== row && dot.parentElement?.matches(CHOSEN) === true);
    const marksCurrent = dots.every((dot, index) => isChosen(dot) === (index === current));
    if (marksCurrent || isNamedAsDots(row) || dots.every(isNamedAsDots)) return dots;
  }
  return [];
}

function isNamedAsDots(element: Element): boolean {
  return element.role === 'tablist' || NAMED_AS_DOTS.test(element.getAttribute('class') ?? '');
}

/** A row moves along, by a share of a slide's size where all have one size, so that it still fits at another width. */
function shiftedTo(slide: Element, front: Element, row: Element[], { live }: Draft): Looks {
  const placeOf = (element: Element): [number, number, number, number] => live.get(element)?.place ?? [0, 0, 0, 0];
  const [[left, top], [frontLeft, frontTop, width]] = [placeOf(slide), placeOf(front)];
  const isEven = width > 0 && row.every((one) => Math.abs(placeOf(one)[2] - width) < 1);
  const across = isEven ? `${(((frontLeft - left) / width) * 100).toFixed(2)}%` : `${Math.round(frontLeft - left)}px`;
  const down = Math.abs(frontTop - top) > Math.abs(frontLeft - left) ? Math.round(frontTop - top) : 0;
  const look = important(`translate:${across} ${down}px`);
  return new Map(row.map((one) => [one, look]));
}

function inPlaceOf(front: Element, slide: Element, opening: Looks, probe: StyleProbe): Looks {
  const place = important(`position:${probe.styleOf(front).position};transform:none`);
  const hidden = probe.styleOf(slide).display === 'none' || probe.styleOf(front).position !== 'absolute';
  const isInFlow = probe.styleOf(slide).display !== 'none' && probe.styleOf(slide).position !== 'absolute';
  return new Map([
    ...opening,
    [slide, `${opening.get(slide)};${isInFlow ? '' : place}`],
    [front, important(hidden && !isInFlow ? 'display:none' : 'opacity:0;pointer-events:none')],
  ]);
}
