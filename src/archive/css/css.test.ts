import { expect, test } from 'vitest';
import { SAMPLE_SVG, sampleArchive } from '../../testing/sample-archive.ts';

const BODY =
  '<main id="top" class="a b"><p data-kind="x">One</p><p>Two <a href="#top">link</a></p><details><summary>S</summary></details></main>';
const cssOf = (html) => [...html.matchAll(/<style>(.*?)<\/style>/gs)].map(([, css]) => css).join('');
const kept = async (css, body = BODY) => cssOf((await sampleArchive(`<style>${css}</style>${body}`)).html);

test.each([
  'main>p+p',
  '.a.b a:hover',
  'a:not(:focus-visible)::after',
  'details[open]>summary',
  'p:has(a:hover)',
  ':is(.absent,.a) p',
  'p:not(.absent)',
  '[data-kind]~p',
  '#top:target',
  'a:-moz-focusring',
  '::selection',
  'svg|a',
])('keeps %s, which matches or can come to', async (selector) => {
  expect(await kept(`${selector}{color:red}`)).toBe(`${selector}{color:red}`);
});

test.each([
  '.absent',
  '.a>a',
  'p+main',
  'p:nth-child(9)',
  '[data-kind=y]',
  'main:has(img)',
  '.absent:hover',
  ':host',
  'p:not(p)',
  '.A',
])('drops %s', async (selector) => {
  expect(await kept(`@media print{${selector}{color:red}}`)).toBe('');
});

test('keeps the rules for other widths, print and dark, and the order of layers', async () => {
  const css = '@layer x{.absent{top:0}}@media print{p{top:0}}@media (prefers-color-scheme:dark){.absent,p{top:1px}}';
  expect(await kept(css)).toBe('@layer x;@media print{p{top:0}}@media (prefers-color-scheme:dark){p{top:1px}}');
});

test('drops the custom properties and keyframes that nothing in use reaches', async () => {
  const css =
    ':root{--a:var(--b);--b:spin;--c:1;--d:2;--e:3;--f:4}p{animation:var(--a)}@keyframes spin{to{top:var(--d)}}@keyframes idle{to{top:var(--e)}}';
  expect(await kept(css, `<p style="top:var(--f)">`)).toBe(
    ':root{--a:var(--b);--b:spin;--d:2;--f:4}p{animation:var(--a)}@keyframes spin{to{top:var(--d)}}',
  );
});

test('downloads only what the kept rules name, each address once', async () => {
  const css = `p{background:url(a.svg)}a{background:image-set("a.svg" 1x,"b.svg" 2x)}.absent{background:url(c.svg)}:root{--x:url(d.svg)}@font-face{font-family:F;src:url(f.woff2)}`;
  expect(
    (await sampleArchive(`<style>${css}</style>${BODY}<img src="a.svg">`, { '/a.svg': SAMPLE_SVG })).asked,
  ).toEqual(['/a.svg']);
});

test.each([
  ['p /* c */ > a { margin : 0  auto ! important ; ; }', 'p>a{margin:0 auto! important}'],
  ['p{width:calc( 1px  +  2px );content:"a  b"}', 'p{width:calc(1px + 2px);content:"a  b"}'],
  ['p{--x: ;top:var(--x, )}', 'p{--x: ;top:var(--x, )}'],
  ['p{-webkit-transform:none;-ms-transform:none;transform:none;*zoom:1}', 'p{transform:none}'],
  ['@media (1px<width){p{content:"<b>"}}', '@media (1px< width){p{content:"\\3c b>"}}'],
  ['p{content:"open\n;top:0}', 'p{top:0}'],
])('minifies %s', async (css, minified) => {
  expect(await kept(css)).toBe(minified);
});

test('each shadow root keeps only its own share of a sheet', async () => {
  const root = (inner) =>
    `<div><template shadowrootmode="open"><style>:host{top:0}:host(.x){top:1px}b{top:2px}i{top:3px}</style>${inner}</template></div>`;
  expect(cssOf((await sampleArchive(root('<b></b>') + root('<i></i>'))).html)).toBe(
    ':host{top:0}b{top:2px}:host{top:0}i{top:3px}',
  );
});

test('sheets that import each other without end are cut off and reported', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 40 }, (_, n) => [`/${n}.css`, `@import "${n + 1}.css";@import "${n + 1}.css";`]),
  );
  const { problems } = await sampleArchive('<link rel="stylesheet" href="0.css">', files);
  expect(problems).toContainEqual(
    expect.objectContaining({ subject: 'stylesheet', reason: 'too-deep', weight: 'lost' }),
  );
});

test.each([
  ['p{top:0}a{top:1px}</style><style>p{top:0}', 'a{top:1px}p{top:0}'],
  ['@media print{p{top:0}}p{top:0}@media print{p{top:0}}', 'p{top:0}@media print{p{top:0}}'],
  ['@layer a{p{top:0}}@layer b{p{top:0}}@layer a{p{top:0}}', '@layer a;@layer b{p{top:0}}@layer a{p{top:0}}'],
  ['@layer{p{top:0}}@layer{p{top:0}}', '@layer{p{top:0}}@layer{p{top:0}}'],
  ['main{p{top:0}}p{top:0}', 'main{p{top:0}}p{top:0}'],
])('keeps only the last of the rules that are the same in %s', async (css, once) => {
  expect(await kept(css)).toBe(once);
});

test('`all` is written as one declaration again', async () => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('p{all:unset;color:red;direction:unset}');
  expect(await kept(sheet.cssRules[0].cssText)).toBe('p{all:unset;color:red;direction:unset}');
});
