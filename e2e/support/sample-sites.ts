import { png } from './pictures.ts';
import type { Server } from './server.ts';

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

const layout = (title: string, body: string, head = '') => `<!doctype html>
<html lang="en"><title>${title}</title>${head}<style>body { font: 18px/1.5 serif }</style>
<header><nav><ul>${['Home', 'Genres', 'Authors', 'Forum', 'Shop', 'Help'].map((name) => `<li><a href="/${name}">${name}</a>`).join('')}</ul></nav></header>
<main>${body}</main>
<footer>All the tales that fit the sail. <a href="/terms">Terms</a></footer>`;

export const COMIC = 'http://comics.test/series/salt-road/';

/** The descriptor in docs/series.md. */
export const COMIC_DESCRIPTOR = {
  chapters: { selector: '.chapters', order: 'newest-first' },
  images: { contains: '/pages/', prefer: 'data-src' },
  title: 'class:series-title',
  author: 'label:Author(s):',
  cover: 'css:img.cover',
  language: 'literal:en',
  chapterTitle: 'css:h1',
  chapterNumber: 'css:h1',
  search: { url: 'http://comics.test/search?q={query}', selector: '.results' },
};

export const comicPage = (chapter: number, page: number) => png(400, 600, [chapter * 40, page * 20, 120]);

/** Lazy pages among adverts, and the chapters listed newest first. */
export function serveComic(server: Server, chapters: number) {
  const about = '<p class="series-title">Salt Road</p><p><b>Author(s):</b> <a href="/people/ito">Mara Ito</a></p>';
  const advert = '<a href="http://adverts.test/"><img src="http://adverts.test/banner.png" alt="Advert"></a>';
  const rows = upTo(chapters).map((n) => `<li><a href="${n}">Chapter ${n}</a> <time>May ${n}</time>`);
  const card = `<a href="${COMIC}"><img src="/cover.png" alt=""></a><a href="${COMIC}">Salt Road</a>`;
  server.serve({
    [COMIC]: layout(
      'Read Salt Road free',
      `<img class="cover" src="/cover.png" alt="">${about}<ul class="chapters">${rows.reverse().join('')}</ul>`,
    ),
    'http://comics.test/search': layout('Search', '<div class="results"></div>'),
    'http://comics.test/search?q=salt%20road': layout('Search', `<div class="results">${card}</div>`),
    'http://comics.test/cover.png': png(200, 300),
    'http://comics.test/loading.png': png(40, 40),
    'http://adverts.test/banner.png': png(728, 90, [255, 0, 0]),
  });
  for (const chapter of upTo(chapters)) {
    const addressOf = (page: number) => `http://cdn.comics.test/pages/${chapter}/${page}.png`;
    const pages = upTo(3).map((page) => `<img src="/loading.png" data-src="${addressOf(page)}" alt="">`);
    server.serve({
      [COMIC + chapter]: layout(
        'Read free',
        `<h1>Chapter ${chapter}: Day ${chapter}</h1>${about}${pages.join(advert)}`,
      ),
      ...Object.fromEntries(upTo(3).map((page) => [addressOf(page), comicPage(chapter, page)])),
    });
  }
}

export const SERIAL = 'http://serial.test/lighthouse/';
export const SERIAL_TITLES = ['The Lamp', 'Fog & <Bells>', 'A Wreck', 'The Log', 'Relief'];
export const serialChapter = (number: number) => `${SERIAL}chapter-${number}.html`;
const escape = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** Markup that browsers put up with and EPUB does not. */
const ROUGH_MARKUP = `
  <figure><figcaption>The tower</figcaption><img src="/tower.png" width="100%" alt="A tower"></figure>
  <ul>Stores<li>Oil<ul><li>Two casks</ul><div>and wicks</div></ul>
  <dl><dd>A meaning before its word<dt>Word<p id="1 2">with a paragraph</dl>
  <span><div id="twice">A block in a span</div></span><p id="twice"><font color="red">An old tag</font> <o:p>and Word's</o:p>
  <table><tr><th colspan="0">Tide<td rowspan="x">High<tr><td>Noon<td>4 m</table>
  <p><math><mfrac><mi>h</mi><mn>2</mn></mfrac><msup><mi>x</mi></msup></math> <ruby>灯<rt>ひ</rt></ruby>
  <svg width="120" height="80"><circle cx="60" cy="40" r="30" fill="teal"/></svg>
  <a href="http://charts.test/a|b?c=[d]%">A chart</a> <a href="#nowhere">A lost note</a><pre>a  &lt; b</pre>`;

/** A story with no descriptor, listed oldest first. */
export function serveSerial(server: Server, chapters: number) {
  const rows = upTo(chapters).map((n) => `<li><a href="chapter-${n}.html">${n}. ${escape(SERIAL_TITLES[n - 1])}</a>`);
  const head = '<meta name="author" content="Ada Quill"><meta property="og:image" content="/cover.png">';
  server.serve({
    [SERIAL]: layout('The Lighthouse', `<h1>The Lighthouse</h1><ol>${rows.join('')}</ol>`, head),
    'http://serial.test/cover.png': png(200, 300, [20, 40, 90]),
    'http://serial.test/tower.png': png(320, 240),
  });
  for (const n of upTo(chapters)) {
    const title = escape(SERIAL_TITLES[n - 1]);
    const paragraph = `<p>On night ${n} the keeper climbed the stair, trimmed the wick, and wrote down the wind, the tide and the ships that passed, as she had done on every night since the autumn.`;
    const links = `<p>She thought of <a href="chapter-1.html">the first night</a>, and of <a href="./">all the others</a>, and slept.`;
    const story = `<article><h1>${title}</h1>${paragraph.repeat(6)}${n === 1 ? ROUGH_MARKUP : links}${paragraph}</article>`;
    server.serve({ [serialChapter(n)]: layout(title, story) });
  }
}
