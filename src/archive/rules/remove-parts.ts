import { HIGHLIGHTER_TAG } from '../../model/marks/marks.ts';
import { PICKER_TAG } from '../../model/rules/picker.ts';
import type { Plan } from '../../model/rules/plan.ts';
import type { SaveSummary } from '../../model/save.ts';
import { isSelector } from '../../rules/is-selector.ts';
import { outermost } from '../../rules/lineage.ts';
import { mainContentOf } from '../../rules/main-content.ts';
import { without } from '../../rules/rule-parts.ts';
import { type Draft, rootsOf, select } from '../draft.ts';
import type { PassContext } from '../pass.ts';
import { cookieBannersIn, unlockPage } from './cookie-banners.ts';
import { shortlister } from './page-vocabulary.ts';
import { rememberSymbols } from './symbols.ts';

/** A page and its frames share one plan, and a long list is read once for all of them. */
const shortlisters = new WeakMap<Plan, ReturnType<typeof shortlister>>();

/** Removes what the plan rules out from one document, and adds to the summary of the save. */
export function removeParts(draft: Draft, { plan, summary, report }: PassContext): void {
  for (const panel of draft.document.querySelectorAll(`${PICKER_TAG}, ${HIGHLIGHTER_TAG}`)) panel.remove();
  if (plan.deletions.length + plan.picks.length === 0 && !plan.removeCookieBanners) return;
  const roots = rootsOf(draft);
  const shortlist = shortlisters.get(plan) ?? shortlister(plan.deletions.map(({ selector }) => selector));
  shortlisters.set(plan, shortlist);

  // All are matched before any is removed, since a selector may count an element's siblings.
  const candidates = new Set([...without(summary.unmatched, plan.picks), ...shortlist(roots)]);
  const matched = matchesOf(draft, candidates, summary);
  const picked = draft.depth === 0 ? matchesOf(draft, plan.picks, summary) : [];
  const banners = plan.removeCookieBanners ? roots.flatMap(cookieBannersIn) : [];
  const parts = outermost([...matched, ...picked, ...banners]);
  if (parts.length === 0) return;
  const selectors =
    draft.depth === 0 ? overreaching(draft, candidates, new Set(matched).difference(new Set(picked))) : [];
  if (selectors.length > 0) report({ subject: 'content', reason: 'removed-by-rule', weight: 'lost', selectors });
  const restoreSymbols = rememberSymbols(draft);
  const wasLocked = banners.length > 0 || parts.some((part) => part.matches(MODAL) || part.querySelector(MODAL));
  for (const part of parts) remove(part);
  restoreSymbols();
  if (wasLocked) unlockPage(draft.document);
  summary.removed += parts.length;
}

/** If the matched elements are a large part of the main content, the selectors that took some of it. */
function overreaching(draft: Draft, selectors: Set<string>, matched: Set<Element>): string[] {
  if (matched.size === 0) return [];
  const content = mainContentOf(draft.document, {
    sizeOf: (picture) => draft.live.get(picture)?.size,
    url: draft.snapshot.url,
  });
  if (!content.isLargePart(matched)) return [];
  const takesContent = (element: Element): boolean => matched.has(element) && content.amountIn(element) > 0;
  return [...selectors].filter((selector) => isSelector(selector) && select(draft, selector).some(takesContent));
}

const MODAL = 'dialog[open], [aria-modal=true]';

/** Keeps the summary's lists true: a selector is unmatched until some page or frame has it. */
export function matchesOf(draft: Draft, selectors: Iterable<string>, summary: SaveSummary): Element[] {
  const unmatched = new Set(summary.unmatched);
  const matches = [...selectors].flatMap((selector) => {
    if (!isSelector(selector)) {
      if (unmatched.delete(selector)) summary.invalid.push(selector);
      return [];
    }
    const found = select(draft, selector);
    if (found.length > 0) unmatched.delete(selector);
    return found;
  });
  summary.unmatched = [...unmatched];
  return matches;
}

function remove(part: Element): void {
  const { head, body } = part.ownerDocument;
  // A sheet styles the whole page wherever it stands. The rules that only this part used are pruned later.
  const sheets = part.querySelectorAll('style, link[rel~=stylesheet i]');
  if (part === head) head.replaceChildren();
  else if (part.contains(body)) body.replaceChildren();
  else part.replaceWith(...sheets);
}
