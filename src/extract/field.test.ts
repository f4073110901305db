import { expect, test } from 'vitest';
import { describedFields } from './described.ts';
import { extractField } from './index.ts';

const URL = 'https://site.test/works/tide';
const page = new DOMParser().parseFromString(
  `<html lang="en"><meta property="og:title" content=" Low &amp; high "><meta name="Author" content="A. Writer">
  <meta name="empty" content=""><meta name="thumb" content="/t.png"><link rel="canonical" href="/tide">
  <script>"Author(s):"</script><a href="/">Home</a>
  <div class="post-title-wrap">no</div><p class="post-title"></p><h1 class="big post-title"> Low\n <i>tide</i><script>x</script></h1>
  <p><b>Author(s)</b> : <a href="/a"><img></a> <a href="/a">Ann  Writer</a>, <a href="/b">Bo</a>
  <img class="cover" src="data:," data-src="c.png"><time datetime="2024-05-01">May</time>
  <h2>Vol. 2 Chapter 012.5: Gate</h2><p title="a@b">Status: done`,
  'text/html',
);

test.each([
  ['meta:og:title', 'Low & high'],
  ['meta:author', 'A. Writer'],
  ['class:post-title', 'Low tide'],
  ['label:Author(s):', 'Ann Writer'],
  ['literal:en', 'en'],
  [' literal: a:b ', 'a:b'],
  ['css:h1 > i', 'tide'],
  ['css:img.cover', 'https://site.test/works/c.png'],
  ['css:link[rel=canonical]', 'https://site.test/tide'],
  ['css:time@datetime', '2024-05-01'],
  ['css:[title="a@b"]', 'Status: done'],
])('%s finds %s', (selector, value) => expect(extractField(page, URL, selector)).toEqual({ status: 'found', value }));

test.each([
  'meta:missing',
  'meta:empty',
  'meta:"]',
  'class:post',
  'label:Artist:',
  'label:Status:',
  'css:h6',
  'css:h1@id',
])('%s is not found', (selector) => expect(extractField(page, URL, selector)).toEqual({ status: 'not-found' }));

test.each(['', 'h1', 'meta:', 'class: ', 'xpath://h1', 'constructor:x', 'css:h1!', 'css:>>@id'])(
  '%j is invalid',
  (selector) => expect(extractField(page, URL, selector)).toEqual({ status: 'invalid-selector' }),
);

test('an over-long value is refused, never cut short', () => {
  expect(extractField(page, URL, 'class:post-title', { maxLength: 7 })).toEqual({ status: 'too-long' });
  expect(extractField(page, URL, 'class:post-title', { maxLength: 8 }).status).toBe('found');
  expect(extractField(page, URL, `literal:${'x'.repeat(2049)}`)).toEqual({ status: 'too-long' });
});

test('a descriptor gives a cover as an address and a chapter number without its words', () => {
  const descriptor = { cover: 'meta:thumb', chapterNumber: 'css:h2', author: 'css:h6' };
  expect(describedFields(page, URL, descriptor)).toEqual({ cover: 'https://site.test/t.png', chapterNumber: '12.5' });
});
