import { findArticle } from '../../extract/article/find-article.ts';
import { paginationOf } from '../../extract/pagination.ts';
import { decodePage } from '../../fetch/decode-page.ts';
import { isFailure } from '../../model/asset.ts';
import { splitSelectors } from '../../model/selector-list.ts';
import { MEGABYTE } from '../../model/settings.ts';
import { draftOfSnapshot } from '../draft-of-snapshot.ts';
import { type Draft, moveChildren, rootsOf } from '../draft.ts';
import { useFallbacks } from '../html/use-fallbacks.ts';
import type { PassContext } from '../pass.ts';
import { matchesOf, outermost, removeParts } from '../rules/remove-parts.ts';
import { rememberSymbols } from '../rules/symbols.ts';
import { snapshotOfMarkup } from '../snapshot-of-markup.ts';
import type { ArticlePage, Failure } from './gather-pages.ts';

export interface DraftPage extends ArticlePage {
  draft: Draft;
  /** A rule said where the article is. */
  isChosen: boolean;
  restoreSymbols: () => void;
}

/** Applies the site's rules to one page and takes its article out of it. */
export async function readPage(draft: Draft, context: PassContext): Promise<DraftPage> {
  const { document, snapshot } = draft;
  const { plan, summary } = context;
  const nextLinks = matchesOf(draft, splitSelectors(plan.nextPageSelector ?? ''), summary);
  const pagination = paginationOf(document, snapshot.url, plan.nextPageSelector ? nextLinks : undefined);
  removeParts(draft, context);
  const chosen = outermost(new Set(matchesOf(draft, splitSelectors(plan.articleSelector ?? ''), summary)));
  const restoreSymbols = rememberSymbols(draft);
  openShadowRoots(draft);
  writeSizes(draft);
  const { title } = document;
  const article = await findArticle(document, snapshot.url, chosen.sort(inPageOrder));
  const names = { title, headline: article.title };
  return { url: snapshot.url, article, names, pagination, draft, isChosen: chosen.length > 0, restoreSymbols };
}

export async function fetchPage(url: string, referrer: string, context: PassContext): Promise<DraftPage | Failure> {
  const maxBytes = context.plan.settings.maxPageMegabytes * MEGABYTE;
  const answer = await context.download({ url, kind: 'page', referrer, maxBytes }, context.signal);
  if (isFailure(answer)) return answer;
  const draft = await draftOfSnapshot(snapshotOfMarkup({ ...(await decodePage(answer.body)), url: answer.url }), 0);
  await useFallbacks(draft, context);
  return readPage(draft, context);
}

/** Puts what each shadow root shows in the place of its host's children. */
function openShadowRoots(draft: Draft): void {
  const roots = rootsOf(draft).filter((root) => root instanceof ShadowRoot);
  const slots = roots.flatMap((root) =>
    Array.from(root.querySelectorAll('slot'), (slot) => ({ slot, assigned: slot.assignedNodes() })),
  );
  for (const { slot, assigned } of slots) if (assigned.length > 0) slot.replaceChildren(...assigned);
  for (const { slot } of slots) slot.replaceWith(...slot.childNodes);
  for (const root of roots) {
    root.host.replaceChildren();
    moveChildren(root, root.host);
  }
}

/** Tells pictures from icons, and keeps each at the size that the site's CSS gave it. */
function writeSizes({ live }: Draft): void {
  for (const [element, { size: [width = 0, height = 0] = [] }] of live) {
    if (width === 0 || height === 0 || !element.matches('img, canvas, video, iframe, object, embed')) continue;
    element.setAttribute('width', String(Math.round(width)));
    element.setAttribute('height', String(Math.round(height)));
  }
}

function inPageOrder(one: Element, other: Element): number {
  return one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}
