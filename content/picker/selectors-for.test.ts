import { afterEach, expect, test } from 'vitest';
import { isLasting } from './lasting-names.ts';
import { selectorsFor } from './selectors-for.ts';

afterEach(() => document.body.replaceChildren());

function selectorsIn(html: string) {
  document.body.innerHTML = html;
  return selectorsFor(document.querySelector('[title]'), [document]);
}

test.each(['comments', 'site-header', 'post__share', 'relatedPosts', 'sidebar2', 'ad', 'rightcol', 'col-md-4'])(
  '%s lasts',
  (name) => expect(isLasting(name)).toBe(true),
);

test.each([
  'css-1x2y3z',
  'sc-bdVaJa',
  'kXyZab',
  'gFbTzq',
  'post-48213',
  'a8f3k2',
  '_3xk9',
  ':r1:',
  'is-open',
  'nav-active',
  'Nav_top__a1B2c',
  'md:flex',
])('%s does not', (name) => expect(isLasting(name)).toBe(false));

test.each([
  ['<div id=comments class=box title></div>', '#comments'],
  ['<div id=ember412 class=css-1x2y3z role=complementary title></div>', '[role="complementary"]'],
  ['<nav class=sc-bdVaJa title></nav>', 'body > nav'],
  ['<main><aside class=kXyZab title></aside></main>', 'aside'],
  ['<main><header class=masthead title></header><header></header></main>', 'header.masthead'],
  ['<div class=Nav_top__a1B2c title></div>', '[class*="Nav_top__"]'],
  ['<div id=side><p class=note title></div><p class=note>', '#side > .note'],
])('%s is %s', (html, selector) => expect(selectorsIn(html)).toEqual({ selector }));

test('one of a kind stands for its kind, unless that would take the page with it', () => {
  const advert = selectorsIn('<div class=advert></div><div class=advert title></div>');
  expect(advert.selector).toBe('div.advert');
  expect([...document.querySelectorAll(advert.exact)]).toEqual([document.querySelector('[title]')]);
  const row = selectorsIn('<div class=row><h1></h1></div><div class=row title></div>');
  expect([...document.querySelectorAll(row.selector)]).toEqual([document.querySelector('[title]')]);
});
