import { lengthOf } from '../../extract/article/prose.ts';
import { continuesText } from '../../extract/article/unseen.ts';
import type { SaveMode } from '../../model/plan.ts';
import { addStyle, type Draft } from '../draft.ts';
import { drawnWithin } from '../drawn-parent.ts';
import { openLook } from '../folds/open-look.ts';
import type { PassContext } from '../pass.ts';
import type { Concealed, Parts } from './concealed-parts.ts';
import { isOutOfFlow } from './concealment.ts';
import type { StyleProbe } from './style-probe.ts';

/** In characters of running text. */
const LEAST_MISSED = 1000;

/**
 * A page that was never shown, or was saved unfinished, has parts that its scripts were about to show: the page itself,
 * or what fades in as it is scrolled to. The copy shows them, since it would otherwise lose them. Tells if there were any.
 */
export function showAwaited(concealed: Parts, draft: Draft, probe: StyleProbe, mode: SaveMode): boolean {
  if (!awaitsScripts(draft)) return false;
  const isAwaited = ([element, part]: [Element, Concealed]): boolean =>
    fadesIn(element, part, probe) ||
    (!draft.snapshot.live && (holdsThePage(element) || (mode === 'article' && continuesText(element))));
  const awaited = [...concealed].filter(isAwaited);
  for (const [element, part] of awaited) {
    addStyle(element, `${openLook(element, part, probe)};transform:none!important`);
    probe.updateStyle(element);
    // That the tab did not show it is no fault of the copy.
    for (const inner of drawnWithin(element)) delete draft.live.get(inner)?.look;
  }
  return awaited.length > 0;
}

/** Where most of the running text of a page that was never shown is hidden, its scripts were probably to show it. */
export function reportAwaitedText(erased: Parts, draft: Draft, { report }: PassContext): void {
  if (draft.snapshot.live || !awaitsScripts(draft)) return;
  const proseIn = (element: Element): number =>
    [...element.querySelectorAll('p')].reduce((sum, paragraph) => sum + lengthOf(paragraph), 0);
  const hidden = erased.keys().reduce((sum, part) => sum + proseIn(part), 0);
  if (hidden >= LEAST_MISSED && hidden * 2 > proseIn(draft.document.body))
    report({ subject: 'content', reason: 'unsupported', weight: draft.depth === 0 ? 'lost' : 'note' });
}

/** Whether an element is the body, or has the headline and most of the text. */
export function holdsThePage(element: Element): boolean {
  const { body } = element.ownerDocument;
  if (element === body) return true;
  const heart = body.querySelector('h1') ?? body.querySelector('main');
  return element.contains(heart) && lengthOf(element) * 2 > lengthOf(body);
}

function awaitsScripts({ snapshot, document }: Draft): boolean {
  if (!snapshot.live) return document.querySelector('script:not([type*=json i])') !== null;
  return snapshot.problems.some(({ subject, weight }) => subject === 'content' && weight === 'lost');
}

function fadesIn(element: Element, { how }: Concealed, probe: StyleProbe): boolean {
  if (how !== 'faded' && how !== 'invisible') return false;
  const style = probe.styleOf(element);
  if (isOutOfFlow(style)) return false;
  if (/\b(wow|animate|reveal)|-invisible/.test(element.getAttribute('class') ?? '')) return true;
  const hasTransition = /opacity|all/.test(style.transitionProperty) && parseFloat(style.transitionDuration) > 0;
  const isFolded = style.overflow !== 'visible' && (style.maxHeight === '0px' || style.height === '0px');
  return (
    how === 'faded' && !isFolded && (hasTransition || /transform|translate/.test(element.getAttribute('style') ?? ''))
  );
}
