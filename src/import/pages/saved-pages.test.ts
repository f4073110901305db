import { describe, expect, it } from 'vitest';
import { buildArchive } from '../../archive/build-archive.ts';
import { snapshotOfMarkup } from '../../archive/snapshot-of-markup.ts';
import { withProvenance, writeHtml } from '../../export/html.ts';
import { withMarks } from '../../export/marks/with-marks.ts';
import { packArchive, unpackArchive } from '../../export/pack-archive.ts';
import { DEFAULT_PLAN } from '../../model/rules/plan.ts';
import { SAMPLE_SVG, sampleArchive } from '../../testing/sample-archive.ts';
import { folderOf } from '../folder.ts';
import { readContent } from '../read-content.ts';
import { parse } from './gather-parts.ts';

async function pageIn(content: BlobPart, beside: Record<string, string> = {}, path = 'page.html') {
  const files = Object.entries({ [path]: content, ...beside });
  const folder = folderOf(files.map(([name, text]) => ({ path: name, file: new File([text], name) })));
  return (await readContent(folder.get(path), { folder, path, modified: 0 })).page;
}

/** The archive that the passes make of a file. */
async function imported(content: BlobPart, beside?: Record<string, string>) {
  const { file, embedded, savedAt } = (await pageIn(content, beside)).source;
  const snapshot = snapshotOfMarkup({ ...file, html: await file.html.text() });
  const download = ({ url }) => Promise.resolve(embedded.get(url) ?? { reason: 'not-in-file' });
  const options = { plan: DEFAULT_PLAN, download, savedAt, signal: new AbortController().signal };
  return (await buildArchive(snapshot, options)).archive;
}

describe('our own file', () => {
  const added = '2026-03-02T10:00:00.000Z';
  const LONG = Array.from({ length: 60 }, (_, place) => `word${place}`).join(' ');
  const PAGE = `<title>Birds</title><p>The grey <b>heron</b> waits.<pre>\n\nAll day</pre><p>${LONG}<p>It eats fish and frogs in the shallows`;
  const highlight = (exact: string, more = {}, prefix = '', suffix = '') => ({
    quote: { exact, prefix, suffix },
    colour: 'yellow',
    note: '',
    added,
    ...more,
  });
  const MARKS = {
    notes: [
      { text: 'One\n\n<b>two</b>', added },
      { text: 'Three', added, madeOn: added },
    ],
    highlights: [
      highlight('grey heron', { colour: 'pink', note: 'Tall\n"bird"' }, 'The', 'waits.'),
      highlight('heron waits.\nAll', { madeOn: added }),
      highlight(LONG, { colour: 'blue' }),
      highlight('It eats fish and toads in the shallows'),
      highlight('An egret', { colour: 'green', note: 'Gone' }),
    ],
  };

  it('gives back its marks, and its page without them', async () => {
    const archive = await sampleArchive(PAGE);
    const { source } = await pageIn(await writeHtml(withMarks(archive, MARKS, 'html')));
    expect(source.marks).toEqual(MARKS);
    expect(parse(await source.file.html.text()).body.outerHTML).toBe(parse(archive.html).body.outerHTML);
  });

  it('gives back what it shows of them where it has no data, as in the second release', async () => {
    const html = await (await writeHtml(withMarks(await sampleArchive(PAGE), MARKS, 'html'))).text();
    const [page, box] = html.split('<stillpage-notes>');
    const { marks } = (await pageIn(`${page}<stillpage-notes>${box.replace(/ data-[\w-]+="[^"]*"/g, '')}`)).source;
    const shown = ({ quote, colour, note }) => [quote.exact, colour, note];
    expect(marks.highlights.map(shown)).toEqual(MARKS.highlights.map(shown));
  });

  it('has no context of a highlight that its page does not show', async () => {
    const highlights = [highlight('An egret', {}, 'Secret one'), highlight(LONG, {}, 'Secret two')];
    expect(withMarks(await sampleArchive(PAGE), { notes: [], highlights }, 'html').html).not.toContain('Secret');
  });

  it('gives back its problems whole and its mode, also when it is written from a kept copy', async () => {
    const problems = [
      { subject: 'content', reason: 'removed-by-rule', weight: 'note', selectors: [`a[b='c']>d`, '[e="&quot;"]'] },
      { subject: 'page', reason: 'refused', weight: 'lost', status: 403, standIn: 'challenge' },
      { subject: 'image', reason: 'not-found', weight: 'broken', url: `https://a.test/'></head><script>` },
    ];
    const archive = { ...(await sampleArchive(PAGE)), problems };
    const kept = await unpackArchive(await packArchive({ ...archive, html: withProvenance(archive, 'selection') }));
    expect(kept.html).toBe(archive.html);
    const file = await writeHtml(kept);
    expect(await file.text()).not.toContain('<script');
    const { source, mode } = await pageIn(file);
    expect([source.problems, mode]).toEqual([problems, 'selection']);
  });

  it('stays incomplete for a reason that only a later release knows', async () => {
    const tags = `<meta name="stillpage:saved"><meta name="stillpage:problems" content='[{"reason":"new","weight":"lost"}]'>`;
    expect((await pageIn(tags)).source.problems).toMatchObject([{ weight: 'lost' }]);
  });

  it('gives back the problems that the first releases wrote as sentences', async () => {
    const lost = 'The table under “Sums <1> (net)” is cut short';
    const html = `<!doctype html><!--\n Saved with Stillpage\n differs: ${lost.replace(/[<>]/g, encodeURIComponent)}
 missing: Content: A site rule removed a large part of the main content (.a:not(.b))
--><meta name="stillpage:saved"><meta name="stillpage:differs" content="${lost}">`;
    expect((await pageIn(html)).source.problems).toMatchObject([
      { weight: 'lost', difference: { part: 'table', fault: 'short', heading: 'Sums <1> (net)' } },
      { weight: 'note', reason: 'removed-by-rule', selectors: ['.a:not(.b)'] },
    ]);
  });
});

describe('a file without a recorded address', () => {
  const addressOf = async (html: string, path?: string) => (await pageIn(html, {}, path)).source.file.url;
  const canonical = (url: string) => `<link rel=canonical href="https://birds.test${url}">`;
  const shared = (name: string, content: string) => `<meta property="og:${name}" content="${content}">`;
  const TITLE = '<title>The grey heron – Birds</title>';

  it('has the same address wherever it lies, and another than a file of its name', async () => {
    const address = await addressOf('<p>Paid 5', '2019/receipt.html');
    expect(address).toMatch(/^file:\/\/\/receipt\.html\?file=\w{12}$/);
    expect(await addressOf('<p>Paid 5', 'receipt.html')).toBe(address);
    expect(await addressOf('<p>Paid 7', '2019/receipt.html')).not.toBe(address);
  });

  it.each([
    [canonical('/the-grey-heron') + shared('url', 'https://birds.test/'), '/the-grey-heron'],
    [canonical('/?p=7') + shared('title', 'The grey heron'), '/?p=7'],
    [`${canonical('/7')}<a href="https://birds.test/7#diet">Diet</a><h2 id=diet>Diet</h2>`, '/7'],
  ])('has the one that it declares, where the page bears that out (%#)', async (head, path) => {
    expect(await addressOf(TITLE + head)).toBe(`https://birds.test${path}`);
  });

  it.each([
    shared('url', 'https://birds.test/') + shared('title', 'The grey heron'),
    canonical('/en/index.html') + shared('title', 'The grey heron'),
    canonical('/birds') + shared('title', 'Birds'),
    canonical('/the-grey-heron') + shared('url', 'https://birds.test/egret'),
    `${canonical('/the-grey-heron')}<link rel=prev href="/the-grey-heron">`,
    '<base href="https://birds.test/the-grey-heron">',
    '<!-- saved from url=(0020)file:///C:/page.html -->',
  ])('has one of its own despite %s', async (head) => {
    expect(await addressOf(TITLE + head)).toMatch(/^file:.*\?file=/);
  });

  it('is incomplete without a picture or a frame', async () => {
    expect((await imported('<p><img src=a.png><iframe src=b.html></iframe>')).problems).toMatchObject([
      { subject: 'image', weight: 'lost' },
      { subject: 'page', weight: 'lost' },
    ]);
  });
});

it('tells a # in a file’s name from one that starts a fragment', async () => {
  const files = {
    'C#-Dateien/a.svg': SAMPLE_SVG,
    'C#-Dateien/b.svg': SAMPLE_SVG.replace('4', '5'),
    'c.svg': SAMPLE_SVG,
  };
  const { html, assets, problems } = await imported(
    '<p><img src="./C#-Dateien/a.svg"><img src="./C#-Dateien/b.svg"><img src="c.svg#part">',
    files,
  );
  expect([assets.size, problems, html.includes('#part')]).toEqual([3, [], true]);
});

it('shows what WebScrapBook keeps for its script', async () => {
  const inner = `<i data-scrapbook-shadowroot='{&amp;quot;data&amp;quot;:&amp;quot;x&amp;quot;}'></i>`;
  const page = `<!doctype html><html data-scrapbook-adoptedstylesheet-0="p { color: green }">
    <div data-scrapbook-adoptedstylesheets=0 data-scrapbook-shadowdom-slot-assignment=manual
      data-scrapbook-shadowdom="<p>Shadow<img src=a.svg></p><slot data-scrapbook-slot-assigned=0,1></slot>${inner.replaceAll(/(<\/?)i/g, '$1span')}"
      ><b data-scrapbook-slot-index=0>Slotted</b><!--scrapbook-slot-index=1-->text<!--/scrapbook-slot-index--></div>
    <canvas width=4 height=4 data-scrapbook-canvas='data:image/svg+xml,${SAMPLE_SVG}'></canvas>
    <input value=old data-scrapbook-input-value=new><input type=password data-scrapbook-input-value=hunter22>
    <input type=checkbox data-scrapbook-input-checked=true><textarea data-scrapbook-textarea-value=Typed></textarea>
    <select><option selected data-scrapbook-option-selected=false>A<option data-scrapbook-option-selected=true>B</select>`;
  const html = await (await writeHtml(await imported(page, { 'a.svg': SAMPLE_SVG }))).text();
  const frame = Object.assign(document.createElement('iframe'), { srcdoc: html });
  await new Promise((resolve) => document.body.append(Object.assign(frame, { onload: resolve })));
  const find = (selector: string, root: ParentNode = frame.contentDocument) => root.querySelector<any>(selector);
  const shadow = find('div').shadowRoot;
  expect(getComputedStyle(find('p', shadow)).color).toBe('rgb(0, 128, 0)');
  expect([find('img', shadow).naturalWidth, find('img').naturalWidth]).toEqual([4, 4]);
  expect(
    find('slot', shadow)
      .assignedNodes()
      .map(({ textContent }) => textContent),
  ).toEqual(['Slotted', 'text']);
  expect(find('span', shadow).shadowRoot.textContent).toBe('x');
  expect(['input', 'textarea', 'select'].map((name) => find(name).value)).toEqual(['new', 'Typed', 'B']);
  expect(find('[type=checkbox]').checked).toBe(true);
  expect(html).not.toContain('hunter22');
});

describe('MHTML', () => {
  const part = (type: string, location: string, body: string) =>
    `--b\nContent-Type: ${type}\n${location && `Content-Location: ${location}\n`}\n${body}\n`;
  const message = (headers: string, ...parts: string[]) =>
    `${headers}Content-Type: multipart/related; boundary=b\n\n${parts.join('')}--b--\n`;
  const PAGE = '<link rel=stylesheet href="css/look.css"><p><img src="art/a.svg">';
  const FILES = [
    part('text/css', 'css/look.css', 'p { background: url(../art/b.svg) }'),
    part('image/svg+xml', 'art/a.svg', SAMPLE_SVG),
    part('image/svg+xml', 'art/b.svg', SAMPLE_SVG.replace('4', '5')),
  ];

  it.each([
    ['Content-Location: https://birds.test/a/heron\n', '', /^https:\/\/birds.test\/a\/heron$/],
    ['Content-Base: https://birds.test/a/\n', 'heron', /^https:\/\/birds.test\/a\/heron$/],
    ['', 'https://birds.test/a/heron', /^https:\/\/birds.test\/a\/heron$/],
    ['', 'heron.html', /^file:/],
    ['', '', /^file:/],
  ])('finds parts at relative locations (%#)', async (outer, location, address) => {
    const { meta, assets, problems } = await imported(message(outer, part('text/html', location, PAGE), ...FILES));
    expect([meta.url, assets.size, problems]).toEqual([expect.stringMatching(address), 2, []]);
  });

  it('from Chromium never showed a background that it lacks, unless Chromium would not have saved it', async () => {
    const css = `a { background: url(hover.png); --art: url(custom.png); mask: url(both.png) } @font-face { src: url(f.woff) }`;
    const page = part('text/html', 'https://birds.test/', `<style>${css}</style><img src=both.png><img src=lazy.png>`);
    const { source } = await pageIn(message('From: <Saved by Blink>\n', page));
    expect([...source.neverShown]).toEqual(['https://birds.test/hover.png']);
    expect((await pageIn(message('', page))).source.neverShown).toBeUndefined();
  });
});
