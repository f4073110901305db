import { expect, test } from 'vitest';
import { writeHtml } from '../export/html.ts';
import { readProvenance, splitAtProvenance } from './provenance.ts';
import { SAMPLE_SVG, sampleArchive } from '../testing/sample-archive.ts';

const parse = (html) => Document.parseHTMLUnsafe(html);
const padded = (bytes) => SAMPLE_SVG + ' '.repeat(bytes);

test('links become absolute, and those within the page stay within the file', async () => {
  const hrefs = [
    'a/b',
    '//other.test/c',
    'https://example.test/#here',
    '#here',
    'mailto:a@example.test',
    'JavaScript:void 0',
    'data:text/html,x',
  ];
  const { html } = await sampleArchive(
    `<base href="/base/"><p id="here">${hrefs.map((href) => `<a href="${href}">x</a>`).join('')}`,
  );
  expect([...parse(html).links].map((link) => link.getAttribute('href'))).toEqual([
    'https://example.test/base/a/b',
    'https://other.test/c',
    '#here',
    '#here',
    'mailto:a@example.test',
    '#!',
    '#!',
  ]);
});

test('keeps what describes the page, and drops session secrets and script data', async () => {
  const { html, meta } =
    await sampleArchive(`<html lang="de"><title> A  title </title><meta name="author" content="Ada"><meta property="og:image" content="https://example.test/a.png">
    <meta property="article:published_time" content="2020-01-02"><meta name="csrf-token" content="secret"><style>[data-used]{top:0}p::after{content:attr(data-shown)}</style><p data-used data-shown="1" data-props="secret" ng-click="secret">`);
  expect(meta).toMatchObject({ title: 'A title', author: 'Ada', published: '2020-01-02', language: 'de' });
  expect(html).toMatch(/og:image[^]*<p data-used data-shown=1>/);
  expect(html).not.toContain('secret');
});

test('a page that was never shown gets its lazy images, noscript content and frames', async () => {
  const page =
    '<img data-src="a.svg" src="blank.gif"><noscript><img src="a.svg"></noscript><noscript><p>Without scripts</p></noscript><iframe src="frame.html"></iframe>';
  const { html, asked } = await sampleArchive(page, {
    '/a.svg': SAMPLE_SVG,
    '/frame.html': '<!doctype html><p>Framed<script>alert(1)</script>',
  });
  expect(asked).toEqual(['/a.svg', '/frame.html']);
  expect([parse(html).images.length, parse(html).body.textContent]).toEqual([1, 'Without scripts']);
  expect(parse(parse(html).querySelector('iframe').srcdoc).body.textContent).toBe('Framed');
});

test('a frame that holds itself stops at the depth limit', async () => {
  const { problems } = await sampleArchive('<iframe src="a.html"></iframe>', {
    '/a.html': '<!doctype html><iframe src="b.html"></iframe>',
    '/b.html': '<!doctype html><iframe src="a.html"></iframe>',
  });
  expect(problems).toMatchObject([{ subject: 'frame', reason: 'too-deep', weight: 'lost' }]);
});

test('the Referer is the one that the page would send', async () => {
  const { requests } = await sampleArchive(
    '<img src="/a"><img src="https://cdn.test/b"><img src="http://cdn.test/c"><img src="https://cdn.test/d" referrerpolicy="no-referrer">',
  );
  expect(requests.map(({ referrer }) => referrer)).toEqual([
    'https://example.test/',
    'https://example.test/',
    undefined,
    undefined,
  ]);
});

test('the total size limit leaves out what does not fit, and says so', async () => {
  const { assets, problems } = await sampleArchive(
    '<img src="a.svg"><img src="b.svg">',
    { '/a.svg': padded(700_000), '/b.svg': padded(700_000) },
    { maxTotalMegabytes: 1 },
  );
  expect(assets.size).toBe(1);
  expect(problems).toMatchObject([{ reason: 'over-budget', weight: 'lost' }]);
});

test('an image used many times is written once', async () => {
  const archive = await sampleArchive(
    `<style>p{background:url(a.svg)}</style><p style="background:url(a.svg)">${'<img src="a.svg">'.repeat(20)}`,
    { '/a.svg': padded(30_000) },
  );
  expect((await writeHtml(archive)).size).toBeLessThan(50_000);
});

test('provenance can be read back, cannot be broken out of, and leaves the file UTF-8', async () => {
  const archive = await sampleArchive(
    `<p>é<img src="${'x'.repeat(400)}1"><img src="${'x'.repeat(400)}2"><img src="${'x'.repeat(400)}3">`,
  );
  const meta = { ...archive.meta, url: 'https://name:secret@example.test/a--b' };
  const file = await writeHtml({
    ...archive,
    meta,
    problems: [
      ...archive.problems,
      { subject: 'image', reason: 'network', weight: 'lost', url: '--><script>"><script>' },
    ],
  });
  const html = await file.text();
  expect(readProvenance(html)).toEqual({ url: 'https://example.test/a--b', savedAt: meta.savedAt });
  expect(parse(html).scripts).toHaveLength(0);
  expect(parse(html).querySelectorAll('meta[name="stillpage:missing"]')).toHaveLength(1);
  expect([...(await file.slice(0, 3).bytes())]).toEqual([0xef, 0xbb, 0xbf]);
  expect(
    splitAtProvenance(html)
      .filter((_, place) => place % 2 === 0)
      .join(''),
  ).not.toContain('2026');
});

test('keeps the page’s icon and its canonical address, without a token', async () => {
  const page = '<link rel="icon" href="a.svg"><link rel="canonical" href="/story?id=1&access_token=secret"><p>Story';
  const { html, asked } = await sampleArchive(page, { '/a.svg': SAMPLE_SVG });
  expect([asked, parse(html).querySelector('[rel=canonical]').href]).toEqual([
    ['/a.svg'],
    'https://example.test/story?id=1',
  ]);
});
