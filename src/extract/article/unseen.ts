import { textOf } from '../text.ts';
import { footnotesIn } from './footnotes.ts';
import { BLOCKS, isProse, proseLength } from './prose.ts';

export const HIDDEN = [
  '[hidden], [style*="display:none"], [style*="display: none"], [style*="visibility:hidden"], [style*="visibility: hidden"]',
  '.sr-only, .off-screen, .screen-reader-text, [class*=visually-hidden], [class*=visuallyhidden i]',
].join();

/** The attribute of a part that one of the page's controls opens. */
export const FOLDED = 'data-sp-folded';

const ICON = '[class*=icon i], [class*=symbol i], svg, svg *, button *';

/** Shows the parts of the text that the page hides until a click, or hides from screen readers alone. */
export function unfold(document: Document): void {
  const openers = document.querySelectorAll('[aria-expanded=false][aria-controls]');
  const declared = Array.from(openers, (opener) => document.getElementById(opener.getAttribute('aria-controls') ?? ''));
  const folded = [...declared, ...document.querySelectorAll(`[${FOLDED}]`)]
    .filter((panel) => panel !== null)
    .filter((panel) => isProse(panel) && !panel.matches('dialog, [role=dialog], [role=menu], [role=tooltip]'));
  const tabs = document.querySelectorAll('[hidden=until-found], [role=tabpanel], .tabbed-block');
  const hidden = [...document.querySelectorAll(HIDDEN)];
  for (const panel of [...tabs, ...folded, ...hidden.filter(continuesText), ...hidden.filter(isCodeTab)]) reveal(panel);
  // A cell that shows only an icon has its meaning in the words for screen readers.
  for (const words of document.querySelectorAll(`:is(td, th) > :is(${HIDDEN})`)) {
    if (words.textContent.trim() === words.parentElement?.textContent.trim()) words.replaceWith(words.textContent);
  }
  showAriaHidden(document);
  showFootnotes(document);
}

function reveal(element: Element): void {
  for (const name of ['hidden', 'aria-hidden', 'style']) element.removeAttribute(name);
}

/** The paragraphs behind "Read more", as opposed to the same text again for another size of screen. */
export function continuesText(box: Element): boolean {
  const [first, second] = [...box.querySelectorAll(':scope > p')].filter(isProse);
  if (!first || !second || box.querySelector('form, input')) return false;
  const beside = [...(box.parentElement?.querySelectorAll(':scope > p') ?? [])].filter(isProse);
  return beside.length > 0 && beside.every(({ textContent }) => textContent !== first.textContent);
}

/** A hidden tab whose code differs from that of the shown tabs. The same code again would be for another colour scheme. */
function isCodeTab(box: Element): boolean {
  const holdsCode = (element: Element): boolean => element.matches('pre, :has(pre)');
  if (!holdsCode(box)) return false;
  const shown = [...(box.parentElement?.children ?? [])].filter(
    (tab) => tab.localName === box.localName && !tab.matches(HIDDEN) && holdsCode(tab),
  );
  return shown.length > 0 && shown.every((tab) => textOf(tab) !== textOf(box));
}

/** `aria-hidden` text still shows: a drop cap, the base of a ruby, a formula, or the whole page behind a dialog. */
function showAriaHidden({ body }: Document): void {
  let pageProse: number | undefined;
  for (const element of body.querySelectorAll(`[aria-hidden=true]:not(${HIDDEN}, ${ICON})`)) {
    const isWords = !element.matches(BLOCKS) && /[\p{L}\d]/u.test(element.textContent);
    const isPage = (): boolean => proseLength(element) * 2 > (pageProse ??= proseLength(body));
    if (isWords || isPage()) element.removeAttribute('aria-hidden');
  }
}

/** Some sites list their notes only in print, and on screen put a button in the place of each reference. */
function showFootnotes({ body }: Document): void {
  for (const { refs, parts } of footnotesIn(body)) {
    const inText = refs.filter((ref) => !ref.parentElement?.closest(HIDDEN));
    if (inText.length === 0) continue;
    for (const ref of inText) {
      reveal(ref);
      const before = ref.previousElementSibling;
      if (before?.matches('button, :has(button)') && textOf(before) === textOf(ref)) before.remove();
      raise(ref);
    }
    for (const part of parts)
      for (let box: Element | null = part; box; box = box.parentElement) if (box.matches(HIDDEN)) reveal(box);
  }
}

/** A site may raise its references in CSS alone. */
function raise(ref: Element): void {
  if (ref.matches('sup, sup *, :has(sup)')) return;
  const sup = ref.ownerDocument.createElement('sup');
  ref.replaceWith(sup);
  sup.append(ref);
}
