import { hasContent, lengthOf, linkShare, PARAGRAPH, proseLength } from '../../extract/article/prose.ts';
import { describedFields } from '../../extract/described.ts';
import { isSameSite, withoutPageNumber } from '../../extract/pagination.ts';
import { SaveError } from '../../model/failure.ts';
import { splitSelectors } from '../../model/rules/selector-list.ts';
import type { Snapshot } from '../../model/archive/snapshot.ts';
import { draftOfSnapshot } from '../draft-of-snapshot.ts';
import type { Draft } from '../draft.ts';
import type { PassContext } from '../pass.ts';
import { gatherPages, isPage } from './gather-pages.ts';
import { draftFetcher } from './draft-fetcher.ts';
import { type DraftPage, readPage } from './draft-page.ts';
import { writeReadingCopy } from './write-reading-copy.ts';

/** Replaces the page with its article, joined with the article's other pages. */
export async function replaceWithArticle(draft: Draft, context: PassContext): Promise<void> {
  const { plan, meta, summary, report } = context;
  summary.unmatched.push(
    ...[plan.articleSelector, plan.nextPageSelector].flatMap((typed = '') => splitSelectors(typed)),
  );
  const described = describedFields(draft.document, draft.snapshot.url, plan.descriptor ?? {});
  const opened = await pageWithArticle(draft, context);
  if (!opened) throw new SaveError('no-article');
  const fetchDraft = draftFetcher(opened.url, context);
  const entries = await gatherPages(opened, async (url) => {
    const fetched = await fetchDraft(url);
    return 'reason' in fetched ? fetched : readPage(fetched, context);
  });
  const pages = entries.filter((entry) => isPage(entry));
  for (const entry of entries) if (!isPage(entry)) report(entry);
  for (const { url } of pages.filter((page) => page.article.isPartial))
    report({ subject: 'content', reason: 'left-out', weight: 'lost', url });
  summary.pagesJoined = pages.length;
  if (opened.article.kind) summary.pageKind = opened.article.kind;

  const { article } = pages[0] ?? opened;
  const title =
    described.chapterTitle ?? ((entries.length > 1 ? withoutPageNumber(article.title) : article.title) || meta.title);
  const author = described.author ?? article.author ?? meta.author;
  const language = described.language ?? article.language ?? meta.language;
  Object.assign(meta, { title, author, language, published: meta.published ?? article.published });
  writeReadingCopy(draft, { ...article, title, author, language, published: meta.published }, entries, context);
}

/** Some blogs and old manuals show their text in a frame. */
async function pageWithArticle(draft: Draft, context: PassContext): Promise<DraftPage | undefined> {
  const page = await readPage(draft, context);
  const { content } = page.article;
  if (page.isChosen || proseLength(content) >= 2 * PARAGRAPH) return page;
  const isOwn = ({ url }: Snapshot): boolean => url.startsWith('about:') || isSameSite(url, context.meta.url);
  const frames = [...draft.snapshot.frames.values()].filter(isOwn).sort((a, b) => b.tree.size - a.tree.size);
  for (const frame of frames) {
    const framed = await pageWithArticle(await draftOfSnapshot(frame, 0), context);
    if (framed && proseLength(framed.article.content) >= proseLength(content)) return framed;
  }
  if (!context.plan.chapter) return hasContent(content) ? page : undefined;
  // A chapter may be one line, or one picture, but no list of links.
  const isChapter = linkShare(content) < 0.5 && (lengthOf(content) > 0 || content.querySelector('img'));
  return isChapter ? page : undefined;
}
