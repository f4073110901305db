import { drawnAround } from '../drawn-parent.ts';
import type { StyleProbe } from '../unseen/style-probe.ts';
import { controlsIn, saysAct, saysTurn, takesSwitch } from './controls.ts';
import type { SlideShow } from './folds.ts';

/** How many boxes may lie between the slides and the one that also holds their controls. */
const MOST_WRAPPERS = 4;
/** A box with more elements than this beside the slides is the page around them. */
const MOST_BESIDE = 200;
const NAMED_AS_DOTS = /(?<![a-z])(tabs?|dots?|nav)(?![a-z])|indicator|pagination|bullet|pager|switch|thumb/i;
export const CHOSEN =
  '[class*=active i], [class*=current i], [class*=selected i], [aria-current], [aria-pressed=true], [checked] + label';

type Controls = Pick<SlideShow, 'dots' | 'previous' | 'next'>;

/** The arrows and dots around a track of slides, of which `inView` show, from the `current` one on. */
export function controlsFor(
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

/** One like control for each slide or view. They must also be named as dots, or show which slide is current. */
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
    const showsCurrent = dots.every((dot, index) => isChosen(dot) === (index === current));
    if (showsCurrent || isNamedAsDots(row) || dots.every(isNamedAsDots) || readAsChoices(dots)) return dots;
  }
  return [];
}

/** Dots, the numbers in order, or like buttons with labels that name no action. */
function readAsChoices(controls: Element[]): boolean {
  const labels = controls.map(({ textContent }) => textContent.trim());
  if (labels.every((label, index) => /^[•●○◦◯∙·■□]$/.test(label) || label === String(index + 1))) return true;
  const areAlike = controls.every(
    (one) => one.localName === controls[0]?.localName && one.className === controls[0].className,
  );
  const areTelling = controls.length > 2 || controls.every((one) => one.hasAttribute('onclick'));
  return (
    areAlike &&
    areTelling &&
    new Set(labels).size === labels.length &&
    !controls.some((one) => saysAct(one) || one.matches('a'))
  );
}

function isNamedAsDots(element: Element): boolean {
  return element.role === 'tablist' || NAMED_AS_DOTS.test(element.getAttribute('class') ?? '');
}
