import type { Concealed } from '../../model/archive/snapshot.ts';
import type { Draft } from '../draft.ts';
import { drawnAround, isWithin } from '../drawn-parent.ts';
import { type Folds, foldsOpenedBy, openersOf, openStyles } from '../folds/folds.ts';
import { boxesOf, concealedByStyle, type Parts, stillConcealed } from './concealed-parts.ts';
import { CHANGES, type Situation } from './probe-css.ts';
import type { StyleProbe } from './style-probe.ts';

/** An animation may bring these into view by itself. */
const ANIMATABLE = /^(faded|shrunk|flat|off-page|invisible|inkless|blurred)$/;

/**
 * Of what is concealed at rest, the outermost parts that no reader of the copy can bring up; and the folds that work.
 * A fold whose opener is in such a part does not, which may put further parts out of reach.
 */
export function unreachableParts(
  concealed: Parts,
  folds: Folds,
  draft: Draft,
  probe: StyleProbe,
): { parts: Parts; folds: Folds } {
  const opened = openStyles(folds);
  const stays = (element: Element, atRest: Concealed): boolean =>
    atRest.byLayout
      ? !opened.has(element) && staysInPlace(element, atRest, opened, draft, probe)
      : staysStyled(element, probe);
  const stillIn = (situation: Situation, found: Parts): Parts =>
    found.size > 0 && probe.assume(situation, opened, openersOf(folds))
      ? stillConcealed([...found.keys()], concealed, stays)
      : found;
  const parts = stillIn('print', stillIn('screen', concealed));
  const boxes = boxesOf(parts);
  const working = foldsOpenedBy(folds, (opener) => !isWithin(opener, boxes));
  const isSettled = openersOf(working).length === openersOf(folds).length;
  return isSettled ? { parts, folds } : unreachableParts(concealed, working, draft, probe);
}

function staysStyled(element: Element, probe: StyleProbe): boolean {
  const now = concealedByStyle(element, probe);
  if (!now) return false;
  const isAnimated = (one: Element): boolean => probe.styleOf(one).animationName !== 'none';
  // Visibility and colour are inherited, also from an animation.
  const animatedBy = /invisible|inkless/.test(now.how) ? drawnAround(element).slice(0, 3) : [element];
  return !(ANIMATABLE.test(now.how) && animatedBy.some(isAnimated));
}

/** Without a layout, any rule that moves or recolours a part, or the box that cuts it off, may bring it up. */
function staysInPlace(
  element: Element,
  { how }: Concealed,
  opened: ReadonlyMap<Element, string>,
  { live }: Draft,
  probe: StyleProbe,
): boolean {
  const around = drawnAround(element);
  const box = how === 'cut' ? around.findIndex((outer) => live.get(outer)?.cuts) : -1;
  if (box >= 0 && (opened.has(around[box] as Element) || live.get(around[box] as Element)?.cuts === 'pane'))
    return false;
  return around.slice(0, how === 'off-page' ? 1 : Math.max(box + 1, 2)).every((one) => {
    const style = probe.styleOf(one);
    const canChange = style.getPropertyValue(how === 'camouflaged' ? CHANGES.colour : CHANGES.place) !== '';
    return !canChange && style.animationName === 'none';
  });
}
