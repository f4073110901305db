import { findArticle } from '../../extract/article/find-article.ts';
import { type Pagination, paginationOf } from '../../extract/pagination.ts';
import { navigationIn, readerBoxesIn } from '../../extract/series/around-chapter.ts';
import { takePost } from '../../extract/series/forum-post.ts';
import { hasPostFragment, postNumberIn } from '../../model/address/post-address.ts';
import { SaveError } from '../../model/failure.ts';
import { splitSelectors } from '../../model/rules/selector-list.ts';
import { outermost } from '../../rules/lineage.ts';
import { type Draft, moveChildren, rootsOf } from '../draft.ts';
import type { PassContext } from '../pass.ts';
import { matchesOf, removeParts } from '../rules/remove-parts.ts';
import { rememberSymbols } from '../rules/symbols.ts';
import { applySheetsForReading } from './apply-sheets-for-reading.ts';
import type { ArticlePage } from './gather-pages.ts';

export interface DraftPage extends ArticlePage {
  draft: Draft;
  /** A rule said where the article is. */
  isChosen: boolean;
  restoreSymbols: () => void;
}

const NO_PAGES: Pagination = { previous: () => undefined, next: () => undefined };

/** Applies the site's rules to one page and takes its article out of it. */
export async function readPage(draft: Draft, context: PassContext): Promise<DraftPage> {
  const { document, snapshot } = draft;
  const { plan, summary } = context;
  const nextLinks = matchesOf(draft, splitSelectors(plan.nextPageSelector ?? ''), summary);
  const pagination = paginationOf(document, snapshot.url, plan.nextPageSelector ? nextLinks : undefined);
  removeParts(draft, context);
  await applySheetsForReading(draft, context);
  if (plan.chapter) for (const part of [...navigationIn(document.body), ...readerBoxesIn(document.body)]) part.remove();
  const post = plan.chapter && postOf(document, plan.chapter.url);
  const chosen = post
    ? [post]
    : outermost(new Set(matchesOf(draft, splitSelectors(plan.articleSelector ?? ''), summary)));
  const restoreSymbols = rememberSymbols(draft);
  openShadowRoots(draft);
  writeSizes(draft);
  const { title } = document;
  const article = findArticle(document, snapshot.url, chosen.sort(inPageOrder));
  // A post has only the thread's title, and the thread's further pages are not more of it.
  if (post) article.title = plan.chapter?.title ?? article.title;
  const names = { title, headline: article.title };
  return {
    url: snapshot.url,
    article,
    names,
    pagination: post ? NO_PAGES : pagination,
    draft,
    isChosen: chosen.length > 0,
    restoreSymbols,
  };
}

function postOf(document: Document, url: string): Element | undefined {
  const number = postNumberIn(url);
  const post = number === undefined ? undefined : takePost(document, number);
  // It was deleted, or has moved to another page. The replies that are left are no chapter.
  if (!post && hasPostFragment(url)) throw new SaveError('no-chapter');
  return post;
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
