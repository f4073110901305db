/** What Markdown and EPUB make of random reading copies is read back by other programs, and must say the same. */
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import MarkdownIt from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { expect, test } from 'vitest';
import { checkProperty } from '../testing/check-property.ts';
import { writeFormat } from './writers.ts';

const META = { url: 'https://a.test/tides', title: 'Tides', savedAt: '2025-03-04T05:06:07.000Z', encoding: 'UTF-8' };
const WORDS = [
  'tide',
  'Ebb',
  '404',
  '3.',
  '(a)',
  '潮。',
  '「汐」',
  'été',
  'a|b',
  '*',
  '_x_',
  '#',
  '-',
  '&lt;i&gt;',
  '\\',
  '!',
  '`',
  '~',
];

const parse = (html) => new DOMParser().parseFromString(html, 'text/html').body;
const wrapped = (tags: string[], content: fc.Arbitrary<string>) =>
  fc.tuple(fc.constantFrom(...tags), content).map(([tag, inner]) => `<${tag}>${inner}</${tag.split(' ')[0]}>`);
const joined = (part, maxLength) => fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(''));

const word = fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom('', ' ')).map((parts) => parts.join(''));
const { block } = fc.letrec<Record<string, string>>((tie) => ({
  phrase: fc.oneof(
    { maxDepth: 2 },
    word,
    word,
    wrapped(
      ['b', 'strong', 'i', 'em', 's', 'del', 'span', 'sup', 'span style="font-weight:bold"'],
      joined(tie('phrase'), 2),
    ),
    wrapped(['code', 'a href="https://b.test/"'], word),
  ),
  line: joined(tie('phrase'), 4),
  item: wrapped(['li'], fc.oneof(tie('line'), tie('block'))),
  row: fc.tuple(tie('line'), tie('line')).map(([one, other]) => `<tr><td>${one}<td>${other}`),
  block: fc.oneof(
    { maxDepth: 2 },
    wrapped(['p', 'h2'], tie('line')),
    fc.tuple(tie('line'), tie('line')).map(([one, other]) => `<p>${one}<br>${other}</p>`),
    wrapped(['ul', 'ol'], joined(tie('item'), 3)),
    fc
      .tuple(tie('item'), tie('item'), tie('item'))
      .map(([one, two, three]) => `<ul>${one}<ul>${two}</ul>${three}</ul>`),
    wrapped(['blockquote'], tie('block')),
    joined(tie('row'), 2).map((rows) => `<table><tr><th>Day<th>Height${rows}</table>`),
  ),
}));
const note = joined(fc.oneof(word, wrapped(['code', 'em'], word)), 3).map((text) => `${text} ends`);

const pages = fc.tuple(joined(block, 3), note).map(
  ([text, noted]) => `<h1>Tides</h1>${text}<p>See<sup><a id="r1" href="#n1">1</a></sup></p>
    <ol><li id="n1">${noted} <a href="#r1">↩︎</a></li></ol>`,
);

/** Each sign of the text with its emphasis, and the text of each cell and item. */
function meaningOf(body) {
  for (const apparatus of body.querySelectorAll('.source, a[href*="#"]')) apparatus.remove();
  const signsOf = (node) => node.textContent.replace(/\s/g, '');
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  const signs = [];
  while (walker.nextNode()) {
    const isIn = (selector) => walker.currentNode.parentElement.closest(selector) !== null;
    const isBold = isIn('b, strong, [style*=bold], h1, h2, th');
    const emphasis = [isBold && 'b', isIn('i, em') && 'i', isIn('s, del') && 's'].filter(Boolean).join('');
    for (const sign of signsOf(walker.currentNode)) signs.push(isIn('code') ? sign : sign + emphasis);
  }
  const ownText = (item) =>
    [...item.childNodes]
      .filter((node) => !/^[OU]L$/.test(node.nodeName))
      .map(signsOf)
      .join('');
  const items = Array.from(body.querySelectorAll('li'), ownText).filter(Boolean);
  return { signs: signs.join(' '), cells: Array.from(body.querySelectorAll('td, th'), signsOf), items };
}

const READERS = {
  async md(file) {
    const markdown = (await file.text()).replace(/^---\n.*?\n---\n/s, '');
    return parse(new MarkdownIt({ html: true }).use(footnotes).render(markdown));
  },
  async epub(file) {
    const [, chapter] = Object.entries(unzipSync(await file.bytes())).find(([, bytes]) =>
      strFromU8(bytes).includes('>See<'),
    );
    const page = new DOMParser().parseFromString(strFromU8(chapter), 'application/xhtml+xml');
    expect(page.querySelector('parsererror')).toBeNull();
    return parse(page.body.innerHTML);
  },
};

test.each([
  ['md', 150],
  ['epub', 40],
] as const)('%s has all words, emphasis, cells, items and notes', { timeout: 60_000 }, (format, cases) =>
  checkProperty(
    fc.asyncProperty(pages, async (html) => {
      const { file } = await writeFormat(format, {
        html: `<!doctype html>${html}`,
        assets: new Map(),
        meta: META,
        problems: [],
      });
      expect(meaningOf(await READERS[format](file))).toEqual(meaningOf(parse(html)));
    }),
    cases,
  ),
);
