import { expect, test } from 'vitest';
import { sampleArchive } from '../../testing/sample-archive.ts';
import { purify } from './purify.ts';

/** The copy of some markup, shown in a frame. */
async function shown(markup) {
  const { html, problems } = await sampleArchive(markup);
  const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { srcdoc: html }));
  await new Promise((resolve) => (frame.onload = resolve));
  const find = (selector) => frame.contentDocument.querySelector(selector);
  return { problems, find, styleOf: (selector, pseudo = '') => getComputedStyle(find(selector), pseudo) };
}

test.each([
  '<meta http-equiv="leak"><base href="/leak"><form action="/leak"><a ping="/leak">',
  '<link rel="stylesheet" href="data:text/css,@import%20%22/leak%22">',
  '<link rel="preload" as="image" imagesrcset="/leak">',
  '<img srcset="data:, 1x, /leak 2x" attributionsrc="/leak" not-yet-invented="/leak">',
  '<iframe src="/leak" srcdoc="leak"></iframe><not-yet-invented src="/leak" onleak>',
  '<p style="background: image-set(--my-gradient(leak))">',
  '<svg><use href="/leak#a"/><rect fill="url(/leak#a)"><set attributeName="cursor" to="image-set(\'/leak\')"/>',
])('the last cleaning alone disarms %s', (markup) => {
  expect(purify(`<body>${markup}`).root.outerHTML).not.toContain('leak');
});

test('a rule still finds and shows an attribute that no copy may hold', async () => {
  const { styleOf, find } = await shown(
    '<style>[tip]{top:1px}[tip]::after{content:attr(tip)}</style><p tip="Hello"><p class="plain">',
  );
  expect([styleOf('p').top, styleOf('p', '::after').content, styleOf('.plain').top]).toEqual([
    '1px',
    '"Hello"',
    'auto',
  ]);
  expect(find('[tip]')).toBeNull();
});

test('values that look like the end of a comment or of a raw element are kept', async () => {
  const { styleOf, find, problems } = await shown(String.raw`<style>.\[\&\[open\]\>b\]{top:1px}</style>
    <p class="[&[open]>b]" title="Next -->"><input value="</style>" placeholder=" "><pre>&lt;a><!-- note --></pre>`);
  const visible = (text) => text.replaceAll('\u2060', '');
  expect([visible(find('p').title), visible(find('input').value)]).toEqual(['Next -->', '</style>']);
  expect([styleOf('p').top, find('input').placeholder, find('pre').textContent]).toEqual(['1px', ' ', '<a>']);
  expect(problems).toEqual([]);
});

test("a formula's notes for machines are no loss", async () => {
  const { find, problems } = await shown(`<math><semantics><mi>x</mi><annotation-xml encoding="MathML-Content">
    <apply><ci>x</ci></apply></annotation-xml><annotation encoding="application/x-tex">x</annotation></semantics></math>`);
  expect([find('mi').textContent, find('annotation').textContent, problems]).toEqual(['x', 'x', []]);
});

test('tokens that no reader sees are dropped, and what describes the page stays', async () => {
  const { html } = await sampleArchive(`<meta name="csrf-token" content="secret"><meta name="_k" content="secret">
    <meta property="og:session" content="secret"><meta name="description" content="Herons"><meta name="keywords" content="secret">
    <body data-csrf="secret" hx-headers="secret" token="secret" nonce="secret"><input type="hidden" value="secret">
    <my-form csrf-token="secret"></my-form><style>[data-csrf]{top:0}</style>
    <a href="/out?_wpnonce=secret&amp;page=2">Sign out</a>Herons<!-- secret --><template>secret</template>`);
  expect(html).not.toContain('secret');
  expect(html).toMatch(/content=Herons.*"https:\/\/example.test\/out\?page=2"/s);
});
