import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { sampleArchive } from '../../testing/sample-archive.ts';
import { writeFormat } from '../writers.ts';
import { highlightsMarkdown } from './highlights-markdown.ts';
import { IN_ENGLISH } from './mark-words.ts';
import { withMarks } from './with-marks.ts';

const added = '2026-03-02T10:00:00.000Z';
const highlight = (exact, note = '', colour = 'yellow') => ({
  quote: { exact, prefix: '', suffix: '' },
  colour,
  note,
  added,
});
const HOSTILE = '</stillpage-note></template><img src=x onerror=alert(1)> $& *not bold*';

async function shown(html) {
  const frame = Object.assign(document.createElement('iframe'), { srcdoc: html, width: 500 });
  await new Promise((resolve) => document.body.append(Object.assign(frame, { onload: resolve })));
  return frame.contentDocument;
}

test('marks move nothing in a copy, whatever its layout and styles', async () => {
  const archive = await sampleArchive(`<style>body{display:grid;gap:9px} div{display:flex;gap:40px}
    mark,p>*{padding:30px;display:block} p{&>i{color:red}}</style><img name=body><img name=querySelector>
    <div>The grey heron waits<b>by</b></div><pre>\n\nthe river</pre><p>all day <mark>long</mark></p>
    <x-y><template shadowrootmode=open><u>and all night</u></template></x-y><hr>`);
  const highlights = [
    highlight('grey heron'),
    highlight('heron waits by the', '', 'blue'),
    highlight('day'),
    highlight('night'),
  ];
  const [plain, marked] = [
    await shown(archive.html),
    await shown(withMarks(archive, { notes: [], highlights }, 'html').html),
  ];
  const all = (page, selector) => [...Document.prototype.querySelectorAll.call(page, selector)];
  const boxes = (page) =>
    all(page, 'div, b, pre, p, hr').map((box) => Object.values(box.getBoundingClientRect().toJSON()).map(Math.round));
  expect(boxes(marked)).toEqual(boxes(plain));
  const wordsIn = (colour) => all(marked, `mark[data-colour=${colour}]`).map(({ textContent }) => textContent.trim());
  expect(wordsIn('yellow')).toEqual(['grey', 'heron', 'day']);
  expect(wordsIn('blue')).toEqual(['heron', 'waits', 'by', 'the']);
  expect(all(marked, 'x-y')[0].shadowRoot.querySelector('mark').textContent).toBe('night');
});

const MARKS = {
  notes: [{ text: `Of the page ${HOSTILE}`, added }],
  highlights: [
    highlight('grey heron', HOSTILE, 'pink'),
    highlight('egret', 'Where is it?'),
    highlight('weir', 'In a cell'),
  ],
};
const PAGE = '<h1>Birds</h1><p>The grey heron waits.</p><table><tr><th>Place<tr><td>The weir</table>';

test('notes stay text, and a highlight whose words have gone is listed', async () => {
  const page = await shown(withMarks(await sampleArchive(PAGE), MARKS, 'html').html);
  const list = page.querySelector('stillpage-notes').shadowRoot.querySelector('details');
  expect(page.querySelector('p mark + stillpage-note').innerText).toBe(HOSTILE);
  expect(list.innerText).toContain(`Of the page ${HOSTILE}`);
  expect(list.innerText).toMatch(/egret\s+This text is not in this version\.\s+Where is it\?/);
  expect(page.querySelector('img') ?? list.querySelector('img')).toBeNull();
});

test('Markdown and books carry highlights and notes', async () => {
  const written = async (format) =>
    (await writeFormat(format, withMarks(await sampleArchive(PAGE), MARKS, format))).file;
  const markdown = await (await written('md')).text();
  expect(markdown).toContain('The <mark>grey heron</mark> waits.\n\n> **Note on “grey heron”:** \\</stillpage-note>');
  expect(markdown).toContain('| The <mark>weir</mark> *\\[Note: In a cell]* |');
  expect(markdown).toContain('> <mark>egret</mark> (This text is not in this version.)');
  const files = Object.entries(unzipSync(await (await written('epub')).bytes()));
  const book = files.map(([, bytes]) => new TextDecoder().decode(bytes)).join('');
  expect(book).toContain('<mark class="pink">grey heron</mark>');
  expect(book).toContain('Where is it?');
});

test('the export has the source, the dates and every highlight', async () => {
  const page = { url: 'https://example.test/a', title: '# Birds', notes: [{ text: 'Mine', added }] };
  const anchored = [{ highlight: highlight('One\nTwo', 'Why?'), anchor: {} }, { highlight: highlight('Lost') }];
  const text = await highlightsMarkdown([{ page, savedAt: added, isSearched: true, anchored }], IN_ENGLISH).text();
  expect(text.trim().split('\n\n')).toEqual([
    '# # Birds',
    '- Source: <https://example.test/a>\n- Saved: 2026-03-02 10:00 UTC',
    'Mine',
    '> One\n>\n> Two',
    'Why?',
    '*Highlighted 2026-03-02*',
    '> Lost',
    '*Highlighted 2026-03-02 · This text is not in this version.*',
  ]);
});
