import type { Problem } from '../../model/archive/problem.ts';
import { tokenMaker, replaceTokens } from '../asset-tokens.ts';
import { escapeForMarkup, writeCss } from '../css/write-css.ts';
import { DOCTYPES } from '../draft-of-snapshot.ts';
import type { Draft, FrameContent } from '../draft.ts';
import { HTML } from '../namespaces.ts';
import { purify } from './purify.ts';
import { serialise } from './serialise.ts';

export const CHARSET_TAG = '<meta charset="utf-8">';
const POLICY =
  "default-src 'none'; img-src data:; style-src 'unsafe-inline'; font-src data:; media-src data:; frame-src data:; form-action 'none'; base-uri 'none'";
const OPENING_TAGS = `${CHARSET_TAG}<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
const FRAME_KEY = 'data-sp-frame';
const MOST_ROUNDS = 5;
const UNWRITABLE: Problem = { subject: 'content', reason: 'unsupported', weight: 'lost' };

/**
 * A finished draft as the markup that DOMPurify makes of it. CSS and frames, which it would spoil, wait behind keys
 * while it looks, and go in escaped.
 */
export async function cleanMarkupOf(draft: Draft, report: (problem: Problem) => void): Promise<string> {
  const nextKey = tokenMaker();
  const sheets = new Map<string, string>();
  for (const [style, rules] of draft.sheets) {
    const css = escapeForMarkup(writeCss(rules));
    sheets.set((style.textContent = nextKey()), style.namespaceURI === HTML ? css : css.replaceAll('&', '&amp;'));
  }
  const frames = new Map<string, Promise<FrameContent>>();
  for (const [frame, content] of draft.frames) {
    const key = nextKey();
    frame.setAttribute(FRAME_KEY, key.replace('data:', ''));
    frames.set(key.replace('data:', ''), content);
  }

  const { html, root } = purifiedUntilStable(draft, report);
  const attributes = new Map<string, string>();
  for (const key of frameKeysUnder(root)) {
    const content = await frames.get(key);
    if (content)
      attributes.set(
        key,
        ` ${content.attribute}="${content.value.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`,
      );
  }
  return replaceTokens(html, (key) => sheets.get(key) ?? key)
    .replace(/<head( [^>]*)?>/, (head) => head + OPENING_TAGS)
    .replace(new RegExp(` ${FRAME_KEY}="([^"]*)"`, 'g'), (whole, key: string) => attributes.get(key) ?? whole);
}

/** What DOMPurify gives is written out, and judged again until that changes nothing: the file then parses as judged. */
function purifiedUntilStable(
  { document, shadowRoots, snapshot }: Draft,
  report: (problem: Problem) => void,
): { html: string; root: Element } {
  const write = (tree: Element): string =>
    DOCTYPES[snapshot.mode] + serialise(tree, (shadow) => shadowRoots.get(shadow)?.closed ?? false);
  let input = write(document.documentElement);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { root, lostText } = purify(input);
    if (lostText) report(UNWRITABLE);
    const html = write(root);
    if (html === input) return { html, root };
    input = html;
  }
  report(UNWRITABLE);
  return { html: '<!doctype html><html><head></head></html>', root: document.head };
}

/** Markup is safe in an iframe's attribute, and perhaps nowhere else that the parser may have put its key. */
function frameKeysUnder(root: ParentNode): string[] {
  return [...root.querySelectorAll(`template, [${FRAME_KEY}]`)].flatMap((element) => {
    if (element instanceof HTMLTemplateElement) return frameKeysUnder(element.content);
    return element instanceof HTMLIFrameElement ? (element.getAttribute(FRAME_KEY) ?? []) : [];
  });
}
