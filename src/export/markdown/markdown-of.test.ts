import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { expect, test } from 'vitest';
import { readingMarkup } from '../../archive/article/reading-markup.ts';
import { findArticle } from '../../extract/article/find-article.ts';
import { textOf } from '../../extract/text.ts';
import { markdownOf } from './markdown-of.ts';

const URL = 'https://a.test/tides';
const parse = (html: string) => new DOMParser().parseFromString(`<body>${html}`, 'text/html').body;
const write = (html: string) => markdownOf(parse(html), URL);
const render = (markdown: string) => parse(new MarkdownIt({ html: true }).use(footnotes).render(markdown));
const escaped = (text: string) => Object.assign(document.createElement('p'), { textContent: text }).innerHTML;

const SIGNS =
  '! [ ] ( ) ![a](//b.test/c) <img> &copy; &#35; ~~5~~ ~ 1) 1. $5 $ * ** _ ` ``` # > - + = | \\ [^1] : a 7 é';
const texts = fc
  .array(fc.constantFrom(...SIGNS.split(' '), ' ', '\n', '\n\n'), { minLength: 1, maxLength: 6 })
  .map((signs) => escaped(signs.join('')));

test.each([
  ['a paragraph', (a, b) => `<p>${a}<br>x ${b}</p>`],
  ['a link', (a, b) => `<p>${a}<a href="https://b.test/">x${b}</a>${a}</p>`],
  ['emphasis', (a, b) => `<p>${a}<em>x${b}x</em>${a}<sup>${b}</sup></p>`],
  ['a heading and a list', (a, b) => `<h2>${a}</h2><ul><li>${b}</li></ul>`],
  ['a table', (a, b) => `<table><tr><th>${a}<tr><td>${b}</table>`],
  ['a table with merged cells', (a, b) => `<table><tr><th colspan=2>${a}<tr><td>${b}<td>x</table>`],
  ['a drawing', (a, b) => `<p>${a}<svg><text>${b}</text></svg></p>`],
  ['code', (a, b) => `<p>x <code>x${a}x</code></p><pre>${b}</pre>`],
])('text in %s stays text', (_, place) => {
  const staysText = (one: string, other: string) => {
    const rendered = render(write(place(one, other)));
    const signsOf = (page: Element) => page.textContent.replace(/\s/g, '');
    expect(signsOf(rendered)).toBe(signsOf(parse(place(one, other))));
    expect(rendered.querySelector('img, s, a:not([href="https://b.test/"])')).toBeNull();
  };
  fc.assert(fc.property(texts, texts, staysText), { seed: 1, numRuns: 150 });
});

test('prices are no formula, and an exclamation makes no image of a link', () => {
  expect(write('<p>Wow!<a href="https://b.test/">This</a> for $5 or $10')).toBe(
    'Wow\\![This](https://b.test/) for \\$5 or \\$10\n',
  );
});

const NOTE = 'At <em>low</em> water.';
const FOOTNOTES = {
  Hugo: [
    '<sup id="fnref:1"><a href="#fn:1" class=footnote-ref role=doc-noteref>1</a></sup>',
    `<div class=footnotes role=doc-endnotes><hr><ol><li id="fn:1"><p>${NOTE}&#160;<a href="#fnref:1" class=footnote-backref>↩︎</a></p></ol></div>`,
  ],
  Pandoc: [
    '<a href="#fn1" class=footnote-ref id=fnref1><sup>1</sup></a>',
    `<section id=footnotes class=footnotes><hr><ol><li id=fn1><p>${NOTE}<a href="#fnref1" class=footnote-back>↩︎</a></p></ol></section>`,
  ],
  Jekyll: [
    '<sup id="fnref:low" role=doc-noteref><a href="#fn:low" class=footnote rel=footnote>1</a></sup>',
    `<div class=footnotes><ol>\n<li id="fn:low">\n<p>${NOTE} <a href="#fnref:low" class=reversefootnote>↩</a></p>\n</ol></div>`,
  ],
  GitHub: [
    '<sup><a href="#user-content-fn-1" id=user-content-fnref-1 data-footnote-ref>1</a></sup>',
    `<section data-footnotes class=footnotes><h2 class=sr-only>Footnotes</h2><ol><li id=user-content-fn-1><p>${NOTE} <a href="#user-content-fnref-1" data-footnote-backref>↩</a></p></ol></section>`,
  ],
  Wikipedia: [
    '<sup id=cite_ref-1 class=reference><a href="#cite_note-1"><span class=cite-bracket>[</span>1<span class=cite-bracket>]</span></a></sup>',
    `<ol class=references><li id=cite_note-1><span class=mw-cite-backlink>^ <a href="#cite_ref-1"><sup><i>a</i></sup></a></span> <span class=reference-text>${NOTE}</span></ol>`,
  ],
  Sphinx: [
    '<a class="footnote-reference brackets" href="#f1" id=id1 role=doc-noteref><span class=fn-bracket>[</span>1<span class=fn-bracket>]</span></a>',
    `<aside class="footnote-list brackets"><aside class="footnote brackets" id=f1 role=note>\n<span class=label><span class=fn-bracket>[</span><a role=doc-backlink href="#id1">1</a><span class=fn-bracket>]</span></span>\n<p>${NOTE}</p></aside></aside>`,
  ],
  'older Sphinx': [
    '<a class="footnote-reference brackets" href="#f1" id=id1>1</a>',
    `<dl class="footnote brackets"><dt class=label id=f1><span class=brackets><a class=fn-backref href="#id1">1</a></span></dt><dd><p>${NOTE}</p></dd></dl>`,
  ],
  Substack: [
    '<a class=footnote-anchor id=footnote-anchor-1 href="#footnote-1">1</a>',
    `<div class=footnote><a id=footnote-1 href="#footnote-anchor-1" class=footnote-number>1</a><div class=footnote-content><p>${NOTE}</p></div></div>`,
  ],
  Word: ['<a href="#_ftn1" name=_ftnref1>[1]</a>', `<p><a href="#_ftnref1" name=_ftn1>[1]</a> ${NOTE}</p>`],
};

test.each(Object.entries(FOOTNOTES))(
  'footnotes from %s work, from the page and from its article',
  (_, [mark, list]) => {
    const prose = `<p>${'The tide comes in over the flats twice a day, and the birds move ahead of it. '.repeat(4)}</p>`;
    const html = `<article>${prose.repeat(3)}<p>It is four metres.${mark} Or so.</p>${list}</article>`;
    const copy = parse('');
    copy.append(
      ...readingMarkup(findArticle(parse(html).ownerDocument, URL).content, copy.ownerDocument, () => undefined),
    );
    for (const markdown of [write(html), markdownOf(copy, URL)]) {
      expect(markdown).toMatch(/metres\.\[\^1\] Or so[^]*\n\[\^1\]: At \*low\* water\.\s*$/);
      const rendered = render(markdown);
      const target = rendered.querySelector('sup a').getAttribute('href');
      expect(textOf(rendered.querySelector(target))).toMatch(/^At low water\./);
    }
  },
);

test.each([
  ['breaks', '<pre>if a:<br>  b</pre>'],
  ['boxes', '<pre><code><div>if a:</div><div>  b</div></code></pre>'],
  ['breaks outside a pre', '<div><code>if a:<br>  b</code></div>'],
  ['a column of numbers', '<table><tr><td><pre>1\n2</pre><td><pre>if a:\n  b</pre></table>'],
  [
    'numbered rows',
    '<table>\n<tr><td class=blob-num></td> <td>if a:</td></tr>\n<tr><td class=blob-num>2<td>  b</table>',
  ],
  ['a gutter', '<table><tr><td class=gutter><div>1</div><div>2</div><td><div>if a:</div><div>  b</div></table>'],
])('code made of %s is clean', (_, html) => expect(write(html)).toBe('```\nif a:\n  b\n```\n'));

const HALF = '<math><mfrac><mi>a</mi><mn>2</mn></mfrac></math>';

test.each([
  [
    `<span class=MathJax_Preview>a/2</span><span class=MathJax><nobr aria-hidden=true>a2</nobr><span class=MJX_Assistive_MathML>${HALF}</span></span>`,
    'So $\\frac{a}{2}$ it is\n',
  ],
  [
    '<span class=katex-display><span class=katex><math><semantics><mi>a</mi><annotation encoding="application/x-tex">a \\over 2 % half\n</annotation></semantics></math><span>a2</span></span></span>',
    'So\n\n$$\na \\over 2\n$$\n\nit is\n',
  ],
])('%s is one formula', (formula, markdown) => expect(write(`<p>So ${formula} it is`)).toBe(markdown));

test("a formula's source makes no image where formulas are not known", () => {
  const source = escaped('![a](//b.test/c) <img src=//b.test/d>');
  const markdown = write(
    `<math><semantics><mi>a</mi><annotation encoding="application/x-tex">${source}</annotation></semantics></math>`,
  );
  expect(render(markdown).querySelector('img')).toBeNull();
});

test.each([
  ['<p><b>潮。</b>次<b>の</b>日', '<b>潮。</b>次**の**日\n'],
  ['<p><i>Low </i><em>water</em>, <s>4</s> 5', '*Low water*, ~~4~~ 5\n'],
  ['<ul><li>Tape</li><ul><li>Steel</li></ul><li>Pencil</li></ul>', '- Tape\n  - Steel\n- Pencil\n'],
  ['<ol type=a start=26><li>Line<li><p>Tape</ol>', '- z. Line\n\n- aa. Tape\n'],
  ['<ol type=I><li value=14>Line</ol>', '- XIV. Line\n'],
  ['<ol reversed><li>Line<li>Tape</ol>', '- 2\\. Line\n- 1\\. Tape\n'],
])('%s is written so that it reads the same', (html, markdown) => expect(write(html)).toBe(markdown));

test('a bar in a formula does not end its cell', () => {
  const source = '<annotation encoding="application/x-tex">P(a|b) \\|x\\|</annotation>';
  const markdown = write(`<table><tr><th>Odds<tr><td><math><semantics><mi>P</mi>${source}</semantics></math></table>`);
  expect(render(markdown).querySelector('td').textContent).toBe(String.raw`$P(a\vert b) \Vert x\Vert $`);
});

test('a note may open with a number that is not its own', () => {
  const html = '<p>Gone<sup><a href="#n">1</a></sup><p id=n><b>1.</b> <code>404</code> means that.';
  expect(write(html)).toContain('[^1]: `404` means that.');
});
