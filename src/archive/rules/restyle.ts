import { addSheet } from '../css/sheet-owners.ts';
import { create, type Draft, ownFragment, removeAttributes, resolve, rootsOf, select } from '../draft.ts';

/** Makes plain text of each link that leaves the page. */
export function unlink(draft: Draft): void {
  for (const link of select(draft, 'a, area')) {
    const href = link.getAttribute('href') ?? link.getAttribute('xlink:href');
    const staysInPage = href?.startsWith('#') || ownFragment(draft, resolve(draft, href) ?? '');
    if (!staysInPage) removeAttributes(link, 'href', 'xlink:href', 'target', 'rel', 'download');
  }
}

/** Adds CSS to the document and each shadow root, after their own. */
export function addCss(draft: Draft, css: string): void {
  for (const root of rootsOf(draft)) {
    const style = create(draft, 'style', {}, css);
    const last = [...root.querySelectorAll('style, link[rel~=stylesheet i]')].at(-1);
    // Inside a drawing, the parser would read it as an SVG element.
    if (last) (last.closest('svg:not(svg *)') ?? last).after(style);
    else if (root instanceof Document) root.head.append(style);
    else addSheet(draft, root, css);
  }
}
