import { collapseSpace } from '../extract/text.ts';
import type { Trial, TrialPage } from '../model/rules/picker.ts';
import { mainContentOf } from './main-content.ts';

export interface SavedPage {
  title: string;
  url: string;
  html: string;
}

const EXCERPT_LENGTH = 60;
const PICTURES = 'img, canvas, video, iframe';

/** What a selector would remove from saved pages. They are parsed inertly, one at a time. */
export async function trySelector(selector: string, saved: AsyncIterable<SavedPage>): Promise<Trial> {
  const trial: Trial = { tried: 0, pages: [] };
  for await (const { title, url, html } of saved) {
    trial.tried++;
    const document = new DOMParser().parseFromString(html, 'text/html');
    const matches = matchesIn(document, selector);
    if (matches.length === 0) continue;
    const isLarge = mainContentOf(document, { url }).isLargePart(matches);
    trial.pages.push({ title: title || url, parts: matches.map(describe), isLarge });
  }
  return trial;
}

/** A copy holds its shadow roots as templates. */
function matchesIn(root: ParentNode, selector: string): Element[] {
  const shadows = root.querySelectorAll<HTMLTemplateElement>('template[shadowrootmode]');
  return [...root.querySelectorAll(selector), ...[...shadows].flatMap(({ content }) => matchesIn(content, selector))];
}

function describe(part: Element): TrialPage['parts'][number] {
  for (const unseen of part.querySelectorAll('style')) unseen.remove();
  const picture = part.matches(PICTURES) ? part : part.querySelector(PICTURES);
  const text = collapseSpace(part.textContent) || (picture?.getAttribute('alt') ?? '');
  const excerpt = text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : text;
  return { text: excerpt, hasPicture: picture !== null };
}
