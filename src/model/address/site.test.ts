import { expect, test } from 'vitest';
import { covering, parseSite, siteOf } from './site.ts';

test.each([
  ['https://www.Example.com/', 'example.com'],
  ['  example.com \n', 'example.com'],
  ['*.example.com', 'example.com'],
  ['.example.com', 'example.com'],
  ['*://*.example.com/*', 'example.com'],
  ['HTTP://example.com:80/blog/#top', 'example.com/blog'],
  ['example.com/*/print', 'example.com/*/print'],
  ['example.com/view.php?t=5', 'example.com/view.php?t=5'],
  ['localhost:3000', 'localhost:3000'],
  ['bücher.de', 'xn--bcher-kva.de'],
  ['www.gov.uk', 'www.gov.uk'],
  ['*', '*'],
  ['*/print', '*/print'],
])('%j is the site %s', (typed, site) => {
  expect(parseSite(typed)).toBe(site);
  expect(parseSite(site)).toBe(site);
});

test.each(['', 'two words', 'a.com,b.com', 'example.*', '~a.com', 'https://', 'file:///a.html', 'me@a.com', '/blog'])(
  '%j is no site',
  (typed) => expect(parseSite(typed)).toBeUndefined(),
);

test.each([
  ['example.com', 'https://news.example.com:8443/a', true],
  ['example.com', 'https://notexample.com/', false],
  ['example.com', 'https://example.com.test/', false],
  ['news.example.com', 'https://example.com/', false],
  ['example.com/blog', 'https://example.com/blog', true],
  ['example.com/blog', 'https://example.com/Blog/2024?x=1', true],
  ['example.com/blog', 'https://example.com/blogroll', false],
  ['example.com/*/print', 'https://example.com/a/b/print', true],
  ['example.com/a.b', 'https://example.com/axb', false],
  ['localhost:3000', 'http://localhost:3000/', true],
  ['localhost:3000', 'http://localhost:4000/', false],
  ['*', 'file:///page.html', true],
])('%s covers %s: %s', (site, url, covers) => expect(covering(url)(site)).toBe(covers));

test('a local file belongs to no site', () => {
  expect(siteOf('https://www.example.com/a?b')).toBe('example.com');
  expect(siteOf('file:///page.html')).toBeUndefined();
});
