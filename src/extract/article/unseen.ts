import { isProse } from './prose.ts';

export const HIDDEN = [
  '[hidden], [style*="display:none"], [style*="display: none"], [style*="visibility:hidden"], [style*="visibility: hidden"]',
  '.sr-only, .off-screen, .screen-reader-text, [class*=visually-hidden], [class*=visuallyhidden i]',
].join();

/** Tabs and folded sections are part of the text, and a reading copy has no script to open them. */
export function unfold(document: Document): void {
  const openers = document.querySelectorAll('[aria-expanded=false][aria-controls]');
  const folded = Array.from(openers, (opener) => document.getElementById(opener.getAttribute('aria-controls') ?? ''))
    .filter((panel) => panel !== null)
    .filter((panel) => isProse(panel) && !panel.matches('dialog, [role=dialog], [role=menu], [role=tooltip]'));
  const tabs = document.querySelectorAll('[hidden=until-found], [role=tabpanel], .tabbed-block');
  const continuations = [...document.querySelectorAll(`:is(${HIDDEN}):has(> p ~ p)`)].filter(continuesText);
  for (const panel of [...tabs, ...folded, ...continuations]) reveal(panel);
  // A cell that shows only an icon has its meaning in the words for screen readers.
  for (const words of document.querySelectorAll(`:is(td, th) > :is(${HIDDEN})`)) {
    if (words.textContent.trim() === words.parentElement?.textContent.trim()) words.replaceWith(words.textContent);
  }
}

export function reveal(element: Element): void {
  for (const name of ['hidden', 'aria-hidden', 'style']) element.removeAttribute(name);
}

/** The paragraphs behind "Read more", as opposed to the same text again for another size of screen. */
function continuesText(box: Element): boolean {
  const [first, second] = [...box.querySelectorAll(':scope > p')].filter(isProse);
  const beside = [...(box.parentElement?.querySelectorAll(':scope > p') ?? [])].filter(isProse);
  if (!first || !second || beside.length === 0 || box.querySelector('form, input')) return false;
  return beside.every(({ textContent }) => textContent !== first.textContent);
}
