import { type Credits, mastheadOf } from '../../archive/article/masthead.ts';
import readingCss from '../../archive/article/reading.css?inline';
import { makeElement } from '../../extract/make-element.ts';
import type { PageHead } from '../../model/library/library-page.ts';
import type { Markup } from '../../model/save.ts';
import { parse } from './gather-parts.ts';

/** The article in an export, laid out as our reading copies are. Like any file, it is still to be cleaned. */
export function articlePage({ url, title }: PageHead, html: string, credits: Credits = {}): Markup {
  const page = parse('<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">');
  page.title = title;
  page.documentElement.dir = 'auto';
  if (credits.language) page.documentElement.lang = credits.language;
  for (const [name, content] of Object.entries({ author: credits.author, date: credits.published }))
    if (content) page.head.append(makeElement(page, 'meta', { name, content }));
  page.head.appendChild(page.createElement('style')).append(readingCss);
  const section = makeElement(page, 'section', {}, ...parse(html).body.childNodes);
  // The service has dropped the site's sheets, and what is left of its layout would only be in the way.
  for (const element of section.querySelectorAll('[style], [class]'))
    for (const name of ['style', 'class']) element.removeAttribute(name);
  // Omnivore points pictures at its own proxy, which has gone.
  for (const image of section.querySelectorAll<HTMLImageElement>('img[data-omnivore-original-src]'))
    image.src = image.dataset.omnivoreOriginalSrc ?? '';
  page.body.appendChild(page.createElement('article')).append(mastheadOf({ ...credits, title }, url, page), section);
  return { html: new Blob([`<!doctype html>${page.documentElement.outerHTML}`]), url, encoding: 'UTF-8' };
}
