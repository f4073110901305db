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
  for (const panel of [
    ...document.querySelectorAll('[hidden=until-found], [role=tabpanel], .tabbed-block'),
    ...folded,
  ]) {
    for (const name of ['hidden', 'aria-hidden', 'style']) panel.removeAttribute(name);
  }
}
