import { isProse, lengthOf, PARAGRAPH } from '../../extract/article/prose.ts';
import { continuesText } from '../../extract/article/unseen.ts';
import type { SaveMode } from '../../model/rules/plan.ts';
import type { Concealed } from '../../model/archive/snapshot.ts';
import { addStyle, type Draft } from '../draft.ts';
import { drawnWithin } from '../drawn-parent.ts';
import { openStyle } from '../folds/open-style.ts';
import type { PassContext } from '../pass.ts';
import type { Parts } from './concealed-parts.ts';
import { isOutOfFlow } from './concealment.ts';
import type { StyleProbe } from './style-probe.ts';

/** In characters. */
const LEAST_MISSED = 1000;
const AROUND_THE_TEXT =
  'nav, footer, dialog, [role=dialog], [class*=modal i], [class*=consent i], [id*=consent i], [class*=cookie i]';
const NAMED_AS_FADING_IN = /\b(wow|aos|animate|reveal|fade-?(in|up))|-(invisible|fade)\b/i;

/**
 * A page that was never shown, or was saved unfinished, has parts that its scripts were about to show: the page itself,
 * or what fades in as it is scrolled to. The copy shows them, since it would otherwise lose them. Tells if there were any.
 */
export function showAwaited(concealed: Parts, draft: Draft, probe: StyleProbe, mode: SaveMode): boolean {
  if (!awaitsScripts(draft)) return false;
  const isAwaited = ([element, part]: [Element, Concealed]): boolean =>
    fadesIn(element, part, probe) ||
    (!draft.snapshot.live &&
      (holdsThePage(element) ||
        (isPassage(element) && isMostOfPage([element], draft)) ||
        (mode === 'article' && continuesText(element))));
  const awaited = [...concealed].filter(isAwaited);
  for (const [element, part] of awaited) {
    addStyle(element, `${openStyle(element, part, probe)};transform:none!important`);
    probe.updateStyle(element);
    // That the tab did not show it is no fault of the copy.
    for (const inner of drawnWithin(element)) delete draft.live.get(inner)?.appearance;
  }
  return awaited.length > 0;
}

/** Where most of the running text goes, a script or a control that was not understood was probably to show it. */
export function reportErasedProse(erased: Parts, draft: Draft, { report }: PassContext): void {
  if (!hasScripts(draft)) return;
  // A tab has run the scripts, and hidden menus and dialogs are usual. Only the rest of a text that shows is missed there.
  const isBesideProse = (part: Element): boolean =>
    [part.previousElementSibling, part.nextElementSibling, part.parentElement?.firstElementChild].some(
      (other) => other && other !== part && !erased.has(other) && isProse(other),
    );
  const missed = [...erased.keys()].filter((part) => isPassage(part) && (!draft.snapshot.live || isBesideProse(part)));
  if (isMostOfPage(missed, draft))
    report({ subject: 'content', reason: 'hidden', weight: draft.depth === 0 ? 'lost' : 'note' });
}

function isPassage(part: Element): boolean {
  return isProse(part) && !part.closest(AROUND_THE_TEXT) && !part.querySelector('form, style');
}

function isMostOfPage(parts: Element[], { document }: Draft): boolean {
  const length = parts.reduce((sum, part) => sum + lengthOf(part), 0);
  if (length < LEAST_MISSED) return false;
  const unread = [...document.body.querySelectorAll('script, style, nav')].reduce((sum, one) => sum + lengthOf(one), 0);
  return length * 2 > lengthOf(document.body) - unread;
}

/** Whether an element is the body, or has the headline and most of the text. */
export function holdsThePage(element: Element): boolean {
  const { body } = element.ownerDocument;
  if (element === body) return true;
  const heart = body.querySelector('h1') ?? body.querySelector('main');
  return element.contains(heart) && lengthOf(element) * 2 > lengthOf(body);
}

function hasScripts({ document }: Draft): boolean {
  return document.querySelector('script:not([type*=json i])') !== null;
}

function awaitsScripts(draft: Draft): boolean {
  const { live, problems } = draft.snapshot;
  return live ? problems.some(({ subject, weight }) => subject === 'content' && weight === 'lost') : hasScripts(draft);
}

function fadesIn(element: Element, { how }: Concealed, probe: StyleProbe): boolean {
  if (how !== 'faded' && how !== 'invisible') return false;
  const style = probe.styleOf(element);
  const isFolded = style.overflow !== 'visible' && (style.maxHeight === '0px' || style.height === '0px');
  if (isOutOfFlow(style) || isFolded) return false;
  if (NAMED_AS_FADING_IN.test(`${element.getAttribute('class')} ${element.getAttributeNames().join(' ')}`)) return true;
  const hasTransition = style.transitionProperty.includes('opacity') || parseFloat(style.transitionDuration) > 0;
  const isShifted = /transform|translate/.test(element.getAttribute('style') ?? '');
  return how === 'faded' && (hasTransition || isShifted || lengthOf(element) >= PARAGRAPH);
}
