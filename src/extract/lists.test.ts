import { describe, expect, test } from 'vitest';
import { extractHits, extractImages, extractLinks, resolveUrl } from './index.ts';

const URL = 'https://site.test/works/tide/index.html?page=2';
const parse = (html) => new DOMParser().parseFromString(html, 'text/html');
const links = (count) => parse(Array.from({ length: count }, (_, n) => `<a href="/${n}">${n}</a>`).join(''));

describe('resolveUrl', () => {
  test.each([
    ['http://other.test/a', 'http://other.test/a'],
    ['//cdn.test/a.png', 'https://cdn.test/a.png'],
    ['/a', 'https://site.test/a'],
    ['a.html#part', 'https://site.test/works/tide/a.html#part'],
    ['../a b', 'https://site.test/works/a%20b'],
    ['?page=3', 'https://site.test/works/tide/index.html?page=3'],
    ['\n  HTTPS://Other.test/é ', 'https://other.test/%C3%A9'],
  ])('resolves %j', (value, expected) => expect(resolveUrl(value, URL)).toBe(expected));

  test.each([
    '',
    ' ',
    '#top',
    ' #top',
    'data:image/gif;base64,R0',
    'javascript:go()',
    'mailto:a@b.test',
    'ftp://a/',
    'http://',
  ])('rejects %j', (value) => expect(resolveUrl(value, URL)).toBeUndefined());
});

describe('extractImages', () => {
  const page = parse(`
    <img src="/wait.gif" data-src="/pages/1.png"><img src="/ads/a.png"><img data-src="/pages/2.png">
    <img data-src="data:," src="/pages/3.png"><img src="data:," data-src="/pages/1.png"><img>`);
  const paths = (options) => extractImages(page, URL, options).items.map((url) => url.replace('https://site.test', ''));

  test('prefers data-src, falls back to src, and keeps document order without duplicates', () => {
    expect(paths()).toEqual(['/pages/1.png', '/ads/a.png', '/pages/2.png', '/pages/3.png']);
  });

  test('prefers src when asked, falling back to data-src', () => {
    expect(paths({ prefer: 'src' })).toEqual([
      '/wait.gif',
      '/ads/a.png',
      '/pages/2.png',
      '/pages/3.png',
      '/pages/1.png',
    ]);
  });

  test('keeps only the addresses that contain a text', () => {
    expect(paths({ contains: '/pages/' })).toEqual(['/pages/1.png', '/pages/2.png', '/pages/3.png']);
  });

  test('ignores stray spaces around the options', () => {
    expect(paths({ contains: ' /ads/ ', selector: ' ', prefer: 'src ' })).toEqual(['/ads/a.png']);
  });

  test('stops at the limit and says so', () => {
    expect(extractImages(page, URL, { limit: 2 })).toMatchObject({ items: { length: 2 }, truncated: true, seen: 5 });
  });

  test('reads any other lazy attribute', () => {
    const lazy = parse('<img src="/wait.gif" data-original="/1.png">');
    expect(extractImages(lazy, URL, { prefer: 'data-original' }).items).toEqual(['https://site.test/1.png']);
  });
});

describe('extractLinks', () => {
  test('resolves against the base element and skips what is no web address', () => {
    const page = parse(
      '<base href="/b/"><a href="x">x</a><a href="#x">x</a><a>x</a><a href="x">again</a><link href="y">',
    );
    expect(extractLinks(page, URL)).toEqual({
      items: ['https://site.test/b/x'],
      seen: 2,
      truncated: false,
      tooLong: 0,
    });
  });

  test('matches a text as people write it', () => {
    expect(
      extractLinks(parse('<a href="/глава/1"></a><a href="/x"></a>'), URL, { contains: 'глава' }).items,
    ).toHaveLength(1);
  });

  test('keeps the links that match a selector or lie inside a match', () => {
    const page = parse('<a href="/a"></a><ul><li><a href="/b"></a></ul><a class="c" href="/c"></a>');
    expect(extractLinks(page, URL, { selector: 'ul, .c' }).items).toEqual([
      'https://site.test/b',
      'https://site.test/c',
    ]);
    expect(() => extractLinks(parse(''), URL, { selector: 'ul!' })).toThrow(/not a valid selector/);
  });

  test('stops at 2,048 and says so, but not when exactly that many exist', () => {
    expect(extractLinks(links(2048), URL).truncated).toBe(false);
    const { items, ...report } = extractLinks(links(2050), URL);
    expect([items.length, items.at(-1)]).toEqual([2048, 'https://site.test/2047']);
    expect(report).toEqual({ seen: 2050, truncated: true, tooLong: 0 });
    expect(extractLinks(links(2050), URL, { limit: 3000 }).items).toHaveLength(2050);
  });

  test('skips and counts an over-long address', () => {
    const page = parse(`<a href="/${'x'.repeat(2048)}"></a><a href="/a"></a>`);
    expect(extractLinks(page, URL)).toMatchObject({ items: ['https://site.test/a'], tooLong: 1 });
    expect(extractLinks(page, URL, { maxLength: 4000 }).items).toHaveLength(2);
  });
});

describe('extractHits', () => {
  const titles = (html) => extractHits(parse(html), URL).items.map(({ title }) => title);

  test('takes the title attribute, else the collapsed text, else the last path segment', () => {
    expect(
      titles(`<a href="/1" title=" By attribute ">text</a><a href="/2" title=""> Low\n  <b>tide</b><br>again<style>b{}</style></a>
        <a href="/w/high%20tide/?x=1"><img></a><a href="/"></a><a href="/100%"></a>`),
    ).toEqual(['By attribute', 'Low tide again', 'high tide', 'site.test', '100%']);
  });

  test('lets a later real title replace a fallback, but not a real one', () => {
    expect(titles('<a href="/1"><img></a><a href="/2">Two</a><a href="/1">One</a><a href="/1">Read</a>')).toEqual([
      'One',
      'Two',
    ]);
  });

  test('tells nothing matched from no links here', () => {
    expect(extractHits(links(3), URL, { contains: '/series/' })).toMatchObject({ items: [], seen: 3 });
    expect(extractHits(links(0), URL, { contains: '/series/' })).toMatchObject({ items: [], seen: 0 });
  });

  test('stops at 128 and says so', () => {
    expect(extractHits(links(128), URL).truncated).toBe(false);
    expect(extractHits(links(129), URL)).toMatchObject({ items: { length: 128 }, truncated: true, seen: 129 });
  });

  test('skips and counts an over-long title', () => {
    const page = parse(`<a href="/1">${'x'.repeat(41)}</a><a href="/2">Two</a>`);
    expect(extractHits(page, URL, { maxLength: 40, limit: 1 })).toMatchObject({
      items: [{ title: 'Two' }],
      tooLong: 1,
      truncated: false,
    });
  });
});
