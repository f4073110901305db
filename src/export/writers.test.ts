import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { tokenMaker } from '../archive/asset-tokens.ts';
import { FORMATS } from '../model/archive/archive.ts';
import { writeBook } from './epub/epub.ts';
import { dataUrlOf } from '../archive/data-url.ts';
import { writeFormat } from './writers.ts';

const META = {
  url: 'https://site.test/one',
  title: 'Salt & <Tide>',
  savedAt: '2025-03-04T05:06:07.000Z',
  encoding: 'UTF-8',
};
const LOST = { subject: 'image', reason: 'not-found', weight: 'lost', url: 'https://site.test/gone.png' };

function picture(type, width = 4) {
  const canvas = new OffscreenCanvas(width, 4);
  canvas.getContext('2d').fillRect(0, 0, width, 4);
  return canvas.convertToBlob({ type });
}

/** `$0` in the markup stands for the first picture, and so on. */
function archiveOf(html, bodies = [], meta = {}, problems = []) {
  const tokens = bodies.map(tokenMaker());
  const assets = new Map(
    tokens.map((token, n) => [token, { url: `https://site.test/my%20pic${n}.x?y`, body: bodies[n] }]),
  );
  return { html: html.replace(/\$(\d)/g, (_, n) => tokens[n]), assets, meta: { ...META, ...meta }, problems };
}

async function open(file) {
  const files = unzipSync(await file.bytes());
  const text = (name) => strFromU8(files[name]);
  function xml(name) {
    const parsed = new DOMParser().parseFromString(text(name), 'application/xml');
    expect(parsed.querySelector('parsererror')).toBeNull();
    return parsed;
  }
  return { files, names: Object.keys(files), text, xml };
}

const write = async (format, archive) => open((await writeFormat(format, archive)).file);

test.each(FORMATS)('%s has a writer, which gives the same bytes each time', async (format) => {
  const archive = archiveOf('<html><head></head><body><p>Low tide<img src="$0">', [await picture('image/png')]);
  const bytes = async () => (await writeFormat(format, archive)).file.bytes();
  const first = await bytes();
  expect(first.length).toBeGreaterThan(0);
  expect(await bytes()).toEqual(first);
});

describe('ZIP', () => {
  test('holds index.html and each asset once, byte for byte', async () => {
    const png = await picture('image/png');
    const zip = await write(
      'zip',
      archiveOf('<!doctype html><style>p{background:url($0)}</style><img src="$0">', [png]),
    );
    expect(zip.names).toEqual(['index.html', 'assets/1-my-pic0.png']);
    expect(zip.files['assets/1-my-pic0.png']).toEqual(await png.bytes());
    expect(zip.text('index.html')).toContain('url(assets/1-my-pic0.png)}</style><img src="assets/1-my-pic0.png">');
  });

  test('embeds what a browser would not read from disk', async () => {
    const html =
      '<style>i{-webkit-mask:url($0),url($1)}b{background:url($3)}</style><iframe srcdoc="<p><img src=$2>"></iframe>';
    const zip = await write(
      'zip',
      archiveOf(html, await Promise.all([1, 2, 3, 4].map((width) => picture('image/png', width)))),
    );
    expect(zip.names).toEqual(['index.html', 'assets/1-my-pic3.png']);
    expect(zip.text('index.html').match(/data:image\/png;base64/g)).toHaveLength(3);
  });
});

describe('CBZ', () => {
  test('holds the original images in page order, and ComicInfo.xml', async () => {
    const [jpeg, webp] = [await picture('image/jpeg'), await picture('image/webp')];
    const meta = { series: 'Tides', chapter: '2.5', author: 'Ann', language: 'en_gb', published: '2024-05-01' };
    const cbz = await write(
      'cbz',
      archiveOf('<img srcset="$1 2x"><img src="$0"><img src="$1">', [jpeg, webp], meta, [LOST]),
    );
    expect(cbz.names).toEqual(['001.webp', '002.jpg', '003.webp', 'ComicInfo.xml']);
    expect(cbz.files['002.jpg']).toEqual(await jpeg.bytes());
    const info = [...cbz.xml('ComicInfo.xml').documentElement.children].map((field) => [
      field.tagName,
      field.textContent,
    ]);
    expect(Object.fromEntries(info)).toEqual({
      Title: 'Salt & <Tide>',
      Series: 'Tides',
      Number: '2.5',
      Notes: expect.stringContaining('Missing: Image https://site.test/gone.png'),
      Year: '2024',
      Month: '5',
      Day: '1',
      Writer: 'Ann',
      Web: META.url,
      PageCount: '3',
      LanguageISO: 'en-GB',
    });
  });

  test('refuses a page without images', async () => {
    await expect(writeFormat('cbz', archiveOf('<p>Words'))).rejects.toMatchObject({ code: 'no-images' });
  });
});

describe('Markdown', () => {
  test('is one file with front matter where there are no images', async () => {
    const html =
      '<h1>Tide</h1><p>A <em>low</em> *one*<table><tr><th>a<tr><td>1<td>2</table><pre><code>x  y</code></pre>';
    const { file, extension } = await writeFormat('md', archiveOf(html, [], { title: 'A: "b"\n---' }, [LOST]));
    expect(extension).toBe('md');
    expect(await file.text()).toBe(
      `---\ntitle: "A: \\"b\\"\\n---"\nsource: "${META.url}"\nsaved: "${META.savedAt}"\n` +
        `missing: ["Image ${LOST.url}: The server does not have it"]\n---\n\n` +
        '# Tide\n\nA *low* \\*one\\*\n\n| a | |\n| - | - |\n| 1 | 2 |\n\n```\nx  y\n```\n',
    );
  });

  test('leaves out the source bar', async () => {
    const bar =
      '<stillpage-source><template shadowrootmode=open>Saved at 9:30 UTC<label>Close</label></template></stillpage-source>';
    const { file } = await writeFormat('md', archiveOf(`<h1>Tide</h1>${bar}`, []));
    expect(await file.text()).toMatch(/\n# Tide\n$/);
  });

  test('comes in a ZIP with its images', async () => {
    const archive = archiveOf('<p><img src="$0" alt="Wave">', [await picture('image/png')], { title: 'Salt/Tide' });
    const { file, extension } = await writeFormat('md', archive);
    const zip = await open(file);
    expect([extension, ...zip.names]).toEqual(['zip', 'Salt-Tide.md', 'images/1-my-pic0.png']);
    expect(zip.text('Salt-Tide.md')).toContain('# Salt/Tide\n\n![Wave](images/1-my-pic0.png)');
  });

  test('keeps all of a figure, and a formula once', async () => {
    const math = '<span><math><mfrac><mi>a</mi><mn>2</mn></mfrac></math></span><span aria-hidden="true">a2</span>';
    const html = `<h1>T</h1><figure><img src="$0"><ul><li>Key</ul><figcaption>Map</figcaption></figure><p>So ${math} it is`;
    const zip = await write('md', archiveOf(html, [await picture('image/png')], { title: 'T' }));
    expect(zip.text('T.md')).toMatch(/png\)\s+- Key\s+Map\s+So \$\\frac\{a\}\{2\}\$ it is\n$/);
  });

  test('finds an image that stayed in the markup, and one that is drawn through a custom property', async () => {
    const [blank, shared, inline] = await Promise.all([1, 2, 3].map((width) => picture('image/png', width)));
    const html = `<style>:root{--a:url($1)}</style><img src="$0" style="content:var(--a)"><img src="${await dataUrlOf(inline)}"><img src="data:," alt="Gone">`;
    const zip = await write('md', archiveOf(html, [blank, shared], { title: 'T' }));
    expect(Object.values(zip.files).slice(1)).toEqual([await shared.bytes(), await inline.bytes()]);
    expect(zip.text('T.md')).toContain('Gone');
  });

  test('reads shadow roots, slots and frames in the order shown, and nothing hidden', async () => {
    const inner =
      '<x-b><template shadowrootmode="open">2 <slot name="n"></slot></template><slot slot="n" name="m"></slot></x-b>';
    const html = `<h1>T</h1><x-a>5 <span slot="m">3 </span><i slot="none">no</i><template shadowrootmode="closed">1 ${inner}<slot name="e">4 </slot><slot></slot></template></x-a>
      <p hidden>no</p><p style="display: none">no</p><iframe srcdoc="<style>p{}</style>6"></iframe>`;
    expect(await (await writeFormat('md', archiveOf(html))).file.text()).toMatch(/# T\n\n1 2 3 4 5\s+6\n$/);
  });
});

describe('EPUB', () => {
  test('starts with its media type, and has metadata, a cover, contents and images that every reader shows', async () => {
    const svg = new Blob(['<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>'], { type: 'image/svg+xml' });
    const html =
      '<html lang="ar" dir="rtl"><h2>First</h2><img src="$0"><img src="$1"><img src="$2" alt="Torn"><h2>Second</h2>';
    const bodies = [await picture('image/webp'), svg, new Blob(['torn'], { type: 'image/png' })];
    const { file } = await writeFormat('epub', archiveOf(html, bodies, { author: 'Ann' }));
    expect(await file.slice(30, 58).text()).toBe('mimetypeapplication/epub+zip');
    const book = await open(file);
    const opf = book.xml('EPUB/package.opf');
    expect(['title', 'creator', 'language'].map((name) => opf.querySelector(name).textContent)).toEqual([
      META.title,
      'Ann',
      'ar',
    ]);
    expect(opf.querySelector('spine').getAttribute('page-progression-direction')).toBe('rtl');
    expect(book.names).toContain(`EPUB/${opf.querySelector('[properties=cover-image]').getAttribute('href')}`);
    expect(book.xml('EPUB/contents.xhtml').querySelector('ol').textContent.trim()).toBe(`${META.title}\nFirst\nSecond`);
    const chapter = book.xml('EPUB/chapter-001.xhtml');
    expect([...chapter.images].map((image) => image.getAttribute('src'))).toEqual(['images/001.jpg', 'images/002.png']);
    expect(chapter.body.textContent).toMatch(/Torn.*Missing: Image https:\/\/site.test\/my%20pic2/s);
  });

  test("keeps what the page's CSS means: a list's letters and a drawing's colour", async () => {
    const css = '<style>ol{list-style:lower-alpha} rect{fill:url(#sea)} stop{stop-color:blue}</style>';
    const drawing =
      '<svg width=8 height=8><linearGradient id=sea><stop /></linearGradient><rect width=8 height=8 /></svg>';
    const { file } = await writeFormat('epub', archiveOf(`${css}<ol><li>Line</ol>${drawing}`));
    const files = Object.entries(unzipSync(await file.bytes()));
    expect(files.map(([, bytes]) => strFromU8(bytes)).join('')).toContain('<ol type="a"><li>Line');
    const [, picture] = files.find(([name]) => /images\/\d/.test(name));
    const context = new OffscreenCanvas(4, 4).getContext('2d');
    context.drawImage(await createImageBitmap(new Blob([picture])), 0, 0);
    expect([...context.getImageData(2, 2, 1, 1).data]).toEqual([0, 0, 255, 255]);
  });

  test('nests a chapter under the one that it follows and is a part of', async () => {
    const chapters = [['a'], ['b', 'a'], ['c', 'b'], ['d', 'a'], ['e', 'b'], ['f', 'unticked']].map(([url, under]) => ({
      archive: archiveOf('<p>Text'),
      title: url,
      url,
      under,
    }));
    const contents = (await open((await writeBook(META, undefined, chapters)).file)).xml('EPUB/contents.xhtml');
    const shape = contents
      .querySelector('ol')
      .innerHTML.replace(/<(\/?)(\w+)[^>]*>|\s/g, (_, end, tag) => (tag === 'ol' ? (end ? ')' : '(') : ''));
    expect(shape).toBe('a(b(c)d)ef');
  });

  test('links chapters to each other, through redirects, and stores a shared image once', async () => {
    const png = await picture('image/png');
    const one = archiveOf(
      '<img src="$0"><a href="https://site.test/2#é">a</a><a href="https://site.test/two#gone">b</a><a href="#gone">c</a><a href="https://else.test/a|b">d</a>',
      [png],
    );
    const two = archiveOf('<img src="$0"><p id="é">Here', [png], { url: 'https://site.test/two' });
    const chapters = [
      { archive: one, title: 'One', url: META.url },
      { archive: two, title: 'Two', url: 'https://site.test/2' },
    ];
    const book = await open((await writeBook(META, png, chapters)).file);
    const links = [...book.xml('EPUB/chapter-001.xhtml').querySelectorAll('div a')].map((link) =>
      link.getAttribute('href'),
    );
    expect(links).toEqual(['chapter-002.xhtml#at-1', 'chapter-002.xhtml', null, 'https://else.test/a%7Cb']);
    expect(book.xml('EPUB/chapter-002.xhtml').getElementById('at-1').textContent).toBe('Here');
    expect(book.names.filter((name) => name.includes('images/'))).toEqual(['EPUB/images/001.png']);
  });
});

const drawing = (content) =>
  new Blob([`<svg xmlns="http://www.w3.org/2000/svg">${content}</svg>`], { type: 'image/svg+xml' });
const WRAPPED = drawing(`<image id='(&amp;#%\\)' href="data:image/png;base64,${'A+/b'.repeat(100)}"/>`);

test.each([
  ['as text where that is shorter', WRAPPED, /^[^"'()&#<>\s\\]*%3csvg[^"'()&#<>\s\\]*$/],
  ['in base64 where that is shorter', drawing('<g/> '.repeat(50)), /^data:image\/svg\+xml;base64,/],
  ['in base64 where it is not ASCII', drawing(`<text>é${'e'.repeat(400)}</text>`), /^data:image\/svg\+xml;base64,/],
])('an SVG file is written %s', async (_, body, form) => {
  const url = await dataUrlOf(body);
  expect(url).toMatch(form);
  expect(await (await fetch(url)).text()).toBe(await body.text());
});
