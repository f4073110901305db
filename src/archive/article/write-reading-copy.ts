import type { Article } from '../../extract/article/find-article.ts';
import { HEADINGS } from '../../extract/article/prose.ts';
import { withoutTokens } from '../../model/address/address-tokens.ts';
import type { Problem } from '../../model/archive/problem.ts';
import { create, type Draft, removeAttributes, retag } from '../draft.ts';
import type { PassContext } from '../pass.ts';
import { reasonText, subjectText } from '../problem-text.ts';
import { addCss, unlink } from '../rules/restyle.ts';
import { isPage } from './gather-pages.ts';
import { mastheadOf } from './masthead.ts';
import { moveMedia } from './move-media.ts';
import type { DraftPage } from './draft-page.ts';
import { readingMarkup } from './reading-markup.ts';
import readingCss from './reading.css?inline';
import { closeSeams, type PageSection } from './seams.ts';

/** Makes the draft a page of our own: `about` at its top, then each page's text or a notice that it is missing. */
export function writeReadingCopy(
  draft: Draft,
  about: Article,
  entries: (DraftPage | Problem)[],
  { plan, meta }: PassContext,
): void {
  const pages = entries.filter((entry) => isPage(entry));
  const parts = pages.map((page) => sectionOf(page, draft));
  closeSeams(parts);
  const article = create(draft, 'article', {}, ...parts.map(({ section }) => section));
  clearPage(draft, about).append(article);
  for (const page of pages) page.restoreSymbols();
  rankHeadings(article, draft);
  if (plan.links === 'text') unlink(draft);
  // After the links became text, since these have to stay links.
  for (const [index, entry] of entries.entries()) {
    if (!isPage(entry)) article.insertBefore(noticeOf(entry, draft), article.children.item(index));
  }
  article.prepend(mastheadOf(about, meta.url, draft.document));
  addCss(draft, `${readingCss}\n${plan.css}`);
}

function sectionOf({ url, article, draft: from }: DraftPage, draft: Draft): PageSection {
  const section = create(draft, 'section');
  for (const node of readingMarkup(article.content, draft.document, (media) => moveMedia(media, from, draft)))
    section.append(node);
  return { section, url, baseUrl: from.snapshot.baseUrl };
}

/** Drops the site's markup, CSS and fonts, and returns an empty body. Only the icon stays. */
function clearPage(draft: Draft, { title, language, direction }: Article): HTMLElement {
  const { document, snapshot } = draft;
  const [root, body] = [document.documentElement, create(draft, 'body')];
  const viewport = create(draft, 'meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' });
  document.head.replaceChildren(viewport, ...document.head.querySelectorAll('link[rel~=icon i]'));
  root.replaceChildren(document.head, body);
  document.title = title;
  removeAttributes(root, ...root.getAttributeNames());
  if (language) root.lang = language;
  root.dir = direction;
  draft.adopted.clear();
  const live = snapshot.live && {
    ...snapshot.live,
    sheets: [],
    adopted: [],
    fonts: { faces: [], uses: [] },
    registeredProperties: [],
  };
  draft.snapshot = { ...snapshot, mode: 'standards', live };
  return body;
}

/** The title is the one first-level heading, and the text's own start right below it. */
function rankHeadings(article: Element, draft: Draft): void {
  const headings = [...article.querySelectorAll(HEADINGS)];
  const levels = [...new Set(headings.map(({ localName }) => localName))].sort();
  for (const heading of headings) retag(draft, heading, `h${Math.min(levels.indexOf(heading.localName) + 2, 6)}`);
}

function noticeOf(problem: Problem, draft: Draft): Element {
  const notice = create(draft, 'p', { class: 'missing', lang: 'en', dir: 'ltr' });
  const href = withoutTokens(problem.url ?? '');
  const link = create(draft, 'a', { href }, href);
  notice.append(`${subjectText(problem)} `, link, ` is missing. ${reasonText(problem)}.`);
  return notice;
}
