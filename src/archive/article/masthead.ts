import type { Article } from '../../extract/article/find-article.ts';
import { makeElement } from '../../extract/make-element.ts';
import { readableUrl } from '../../extract/resolve-url.ts';

export type Credits = Pick<Article, 'author' | 'published' | 'language'>;

/** The title, the summary, who wrote it and when, and where it is from. No labels, so it suits any language. */
export function mastheadOf(
  { title, standfirst, author, published, language }: Credits & Pick<Article, 'title' | 'standfirst'>,
  url: string,
  page: Document,
): Element {
  const make = makeElement.bind(null, page);
  const day = dayOf(published);
  const byline = [
    author && make('bdi', {}, author),
    day ? make('time', { datetime: day }, writtenDay(day, language)) : published && make('bdi', {}, published),
  ].filter((credit) => credit instanceof Element);
  const source = make('a', { href: url, dir: 'ltr' }, readableUrl(url).replace(/^https?:\/\/(www\.)?|[?#].*/g, ''));
  return make(
    'header',
    {},
    make('h1', {}, title),
    standfirst ? make('p', { class: 'standfirst' }, standfirst) : '',
    byline.length > 0 ? make('p', { class: 'credits' }, ...byline.flatMap((credit) => [' · ', credit]).slice(1)) : '',
    make('p', { class: 'credits' }, source),
  );
}

/** The day as the publisher dated it, whatever the reader's time zone. */
function dayOf(published = ''): string | undefined {
  const day = /^\d{4}-\d\d-\d\d/.exec(published)?.[0];
  return day && !Number.isNaN(Date.parse(day)) ? day : undefined;
}

function writtenDay(day: string, language: string | undefined): string {
  const locale = /^[a-z]{2,3}(-[a-z]{2}\b)?(?![a-z])/i.exec(language ?? '')?.[0];
  return new Date(day).toLocaleDateString(locale, { dateStyle: 'long', timeZone: 'UTC' });
}
