import { drawnChildren } from '../../../src/archive/drawn-parent.ts';
import { concealmentOfOwnText, isContent } from '../../../src/archive/unseen/concealed-parts.ts';
import {
  concealmentOfBox,
  concealmentOfPlace,
  hasWords,
  isInvisible,
  isOutOfFlow,
} from '../../../src/archive/unseen/concealment.ts';
import type { LiveElement } from '../../../src/model/archive/snapshot.ts';
import { liveOf, type Observation } from '../observation.ts';
import { type Backdrop, Camouflage } from './camouflage.ts';
import { linesOf, lineWidthsOf } from './lines.ts';
import {
  contains,
  EVERYWHERE,
  isBeforeStart,
  isFlat,
  isPane,
  overlaps,
  shiftedWithin,
  type View,
  type Views,
  viewOfFloating,
  viewsOfPage,
  viewsWithin,
} from './views.ts';

const REPLACED = /^(img|svg|canvas|video|iframe|frame|object|embed|input|textarea|select|math)$/;
const FRAME = /^(iframe|frame)$/;
const UNBOUNDED: Views = { flow: EVERYWHERE, absolute: EVERYWHERE, fixed: EVERYWHERE };

/** Whether some content within an element is in view, all of it is out of view, or it has none. */
type Sight = 'shown' | 'unseen' | 'empty';

/**
 * Notes the outermost elements that the tab does not show. Whether a reader could bring them up is decided later, from
 * the page's rules. Only what needs a layout is settled here.
 */
export function observeConcealed(observation: Observation): void {
  if (!document.body) return;
  const pageViews = viewsOfPage();
  const { records, shadowRoots, earlierAppearances, earlierChildren, scrolledByScript } = observation;
  const note = (element: Element, facts: LiveElement): void => {
    const record = records.get(element);
    if (record) Object.assign(liveOf(record), facts);
  };
  const roots = new Map(shadowRoots.map((root) => [root.host, root]));
  const childrenOf = (element: Element): Node[] => drawnChildren(element, roots.get(element) ?? null);
  const camouflage = new Camouflage();
  const holders = new Map<Element, Text[]>();
  const outOfView: [Element, View][] = [];

  /** The room that concealed text takes up, so that the copy can leave the same. */
  function noteLines(element: Element): void {
    const children = childrenOf(element);
    const lines = lineWidthsOf(children);
    if (lines.length > 0) note(element, { lines });
    for (const child of children) if (child instanceof Element && isContent(child)) noteLines(child);
  }

  function visit(element: Element, outer: Views, behind: Backdrop): Sight {
    if (!records.has(element) || !isContent(element)) return 'empty';
    // The copy has these otherwise than the tab has now.
    if (earlierAppearances.has(element) || earlierChildren.has(element)) {
      note(element, { concealed: 'by-style' });
      camouflage.passOver(element);
      return 'shown';
    }
    const style = getComputedStyle(element);
    const children = childrenOf(element);
    const texts = children.filter(hasWords);
    const { display, position } = style;
    const isInLine = display === 'inline' && position === 'static';
    const ofBox =
      concealmentOfBox(style, display) ?? (outer === UNBOUNDED && !isInLine ? concealmentOfPlace(style) : undefined);
    const isField = element.localName === 'input' || element.localName === 'textarea';
    const how =
      ofBox ?? (texts.length > 0 || isField ? concealmentOfOwnText(element, style, getComputedStyle) : undefined);
    if (how || isInvisible(style)) {
      note(element, { concealed: 'by-style', concealedAs: how });
      if (ofBox !== 'undrawn' && !(ofBox && ofBox !== 'blurred' && isOutOfFlow(style))) noteLines(element);
      if (!ofBox || ofBox === 'blurred') camouflage.passOver(element);
      return ofBox ? 'empty' : 'shown';
    }
    const floats = position === 'absolute' || position === 'fixed';
    // No box cuts off an open dialog or popover.
    const around = records.get(element)?.live?.topLayer ? pageViews : outer;
    const view = floats ? viewOfFloating(element, position, around) : around.flow;
    const isReplaced = REPLACED.test(element.localName);
    // What a browser lays out only when it is opened or scrolled to has no place to go by.
    const isUnplaced =
      isReplaced ||
      element === scrolledByScript ||
      (element instanceof HTMLDetailsElement && !element.open) ||
      (!isInLine && style.contentVisibility === 'auto');
    let views = outer;
    if (isUnplaced) views = UNBOUNDED;
    else if (outer !== UNBOUNDED && !isInLine) views = viewsWithin(element, style, view, around);
    const backdrop = camouflage.enter(element, style, floats ? undefined : behind, texts.length > 0);
    if (position === 'absolute') camouflage.noteIfBar(element, style);
    if (texts.length > 0) holders.set(element, texts);

    const found = outOfView.length;
    const sights = children.map((child) => (child instanceof Element ? visit(child, views, backdrop) : 'empty'));
    if (outer === UNBOUNDED) return 'shown';
    const seenIn = isUnplaced ? view : views.flow;
    const isPicture =
      isUnplaced || (children.length === 0 && seenIn.box !== undefined && style.backgroundImage !== 'none');
    const own = isPicture ? sightOfBox(element, view) : sightOfText(element, texts, seenIn);
    if (own === 'shown' || (!isUnplaced && sights.includes('shown'))) return 'shown';
    if (own === 'empty' && (isUnplaced || !sights.includes('unseen'))) return 'empty';
    // A box that shows, with all of its content beyond its edges, is not itself out of view.
    const rect = element.getBoundingClientRect();
    if (own === 'empty' && overlaps(rect, view)) return 'shown';
    // Nor is one that has no size only because its content has none.
    if (own === 'empty' && isFlat(rect) && views.flow.box !== element && contains(view, rect)) return 'empty';
    outOfView.length = found;
    outOfView.push([element, views.flow.box === element && isFlat(views.flow) ? views.flow : view]);
    return 'unseen';
  }

  function sightOfText(holder: Element, texts: Text[], view: View): Sight {
    if (texts.length === 0) return 'empty';
    if (!view.overflows && !isFlat(view) && contains(view, holder.getBoundingClientRect())) return 'shown';
    const lines = texts.flatMap((text) => linesOf(text)).filter((line) => !isFlat(line));
    const isCut = lines.some((line) => !contains(view, line, line.height / 2));
    const isShown = lines.length === 0 || lines.some((line) => overlaps(line, view));
    // A box that shows and cuts off its own words is brought into reach as a whole.
    const cutsItself = view.box === holder && !isFlat(view);
    if (view.box && isCut && (isShown || cutsItself)) {
      note(view.box, { endsInText: true, cuts: records.get(view.box)?.live?.cuts ?? 'box' });
      return 'shown';
    }
    return isShown ? 'shown' : 'unseen';
  }

  function noteOutOfView(part: Element, { box }: View): void {
    noteLines(part);
    if (!box) return note(part, { concealed: 'off-page' });
    if (isFlat(box.getBoundingClientRect())) return note(part, { concealed: 'flat' });
    const rect = part.getBoundingClientRect();
    const shifted = shiftedWithin(box, part);
    for (const track of shifted) note(track, { isShifted: true });
    const isLost = shifted.length === 0 && isBeforeStart(rect, box);
    note(part, { concealed: isLost ? 'off-page' : 'cut' });
    if (!isLost && records.get(box)?.live?.cuts !== 'pane') note(box, { cuts: isPane(box, rect) ? 'pane' : 'box' });
    if (records.get(part)?.live?.place) return;
    for (const sibling of part.parentElement?.children ?? []) {
      const { left, top, width, height } = sibling.getBoundingClientRect();
      note(sibling, { place: [left, top, width, height] });
    }
  }

  // A frame that is folded away has no layout.
  if (innerWidth * innerHeight === 0) return note(document.body, { concealed: 'by-style' });
  visit(document.body, pageViews, Camouflage.ofPage());
  for (const [part, view] of outOfView) noteOutOfView(part, view);
  for (const holder of camouflage.found(holders)) {
    note(holder, { concealed: 'camouflaged' });
    noteLines(holder);
  }
}

function sightOfBox(element: Element, view: View): Sight {
  const rect = element.getBoundingClientRect();
  if (isFlat(rect)) return FRAME.test(element.localName) ? 'unseen' : 'empty';
  return overlaps(rect, view) ? 'shown' : 'unseen';
}
