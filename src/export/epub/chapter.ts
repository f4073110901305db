import type { Archive, PageMeta } from '../../model/archive/archive.ts';
import type { Problem } from '../../model/archive/problem.ts';
import type { ChapterLink } from '../../model/series/series.ts';
import { withAssetsInline } from '../../archive/data-url.ts';
import { flatPage } from '../flat-page.ts';
import { languageTag } from '../language.ts';
import { missingLines, undecodable } from '../missing.ts';
import type { BookPictures } from './book-pictures.ts';
import { type ValidTree, validXhtml } from './xhtml.ts';

/** An archive, with its title and address in the table of contents. That address may redirect to the archive's own. */
export interface ChapterSource extends ChapterLink {
  archive: Archive;
}

export interface Chapter extends ValidTree, ChapterLink {
  path: string;
  meta: PageMeta;
  language: string | undefined;
  rightToLeft: boolean;
  missing: string[];
  /** What the archive has and the chapter lacks. */
  problems: Problem[];
}

export async function makeChapter(
  { archive, title, url, under }: ChapterSource,
  path: string,
  pictures: BookPictures,
): Promise<Chapter> {
  const { meta, assets } = archive;
  const { page, pictures: images } = await flatPage(archive);
  const problems: Problem[] = [];
  const html = page.ownerDocument;

  for (const element of page.querySelectorAll('img, svg:not(svg *)')) {
    const isDrawing = element instanceof SVGSVGElement;
    const asset = images.get(element.getAttribute('src') ?? '');
    const body = isDrawing ? await drawingOf(element, assets) : asset?.body;
    const picture = body && (await pictures.add(body));
    const alt = element.getAttribute('alt') ?? element.getAttribute('aria-label') ?? '';
    if (!picture) {
      if (body) problems.push(undecodable(asset));
      element.replaceWith(alt);
      continue;
    }
    const width = Number(element.getAttribute('width')) || picture.width;
    element.replaceWith(Object.assign(html.createElement('img'), { id: element.id, src: picture.path, alt, width }));
  }
  if (!page.querySelector('h1, h2')) page.prepend(Object.assign(html.createElement('h1'), { textContent: title }));

  return {
    ...validXhtml(page),
    path,
    title,
    url,
    under,
    meta,
    language: languageTag(meta.language) ?? languageTag(html.documentElement.lang),
    rightToLeft: (page.dir || html.documentElement.dir) === 'rtl',
    missing: missingLines([...archive.problems, ...problems]),
    problems,
  };
}

/** An inline drawing as a file. One with no size of its own is a sprite sheet, or an icon that the page's CSS sized. */
async function drawingOf(svg: SVGSVGElement, assets: Archive['assets']): Promise<Blob | undefined> {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const box = svg.viewBox.baseVal as DOMRect | null;
  const isSized = ['width', 'height'].every((side) => /^[\d.]+[a-z]*$/.test(svg.getAttribute(side) ?? ''));
  if (!isSized) {
    if (!box?.width || !box.height) return undefined;
    copy.setAttribute('width', String(box.width));
    copy.setAttribute('height', String(box.height));
  }
  for (const use of copy.querySelectorAll('use')) {
    const shared = svg.ownerDocument.getElementById(use.href.baseVal.slice(1));
    if (!shared || svg.contains(shared)) continue;
    copy.appendChild(svg.ownerDocument.createElementNS(svg.namespaceURI, 'defs')).append(shared.cloneNode(true));
  }
  return new Blob([await withAssetsInline({ html: new XMLSerializer().serializeToString(copy), assets })], {
    type: 'image/svg+xml',
  });
}
