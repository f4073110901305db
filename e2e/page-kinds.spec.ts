import { expect } from 'playwright/test';
import { type Expectation, saveFaithfully, test } from './support/faithful.ts';
import { CLIP, CYRILLIC_FONT, GREEN, LATIN_FONT, OTHER_PICTURE, PICTURE, tiles } from './support/tiles.ts';

// More kinds of hard page, short enough to write out here. A path is served from the kind's own host.

type Kind = Partial<Expectation> & {
  files: Record<string, any>;
  /** Each as "subject reason". */
  loses?: string[];
  check?: (result: Awaited<ReturnType<typeof saveFaithfully>>) => unknown;
};

const SHAPE = `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="180"><rect width="240" height="180" fill="${GREEN}"/><circle cx="120" cy="90" r="60" fill="gold"/></svg>`;
const redirectTo = (location: string) => (_, response) => response.writeHead(302, { location }).end();
function once(body: Buffer) {
  const left = [body];
  return (_, response) => response.writeHead(left.length ? 200 : 410, { 'cache-control': 'no-store' }).end(left.pop());
}
const rows = (count: number, text: (n: number) => string) => Array.from({ length: count }, (_, n) => text(n));

const KINDS: Record<string, Kind> = {
  'attribute selectors': {
    files: {
      '/': tiles(
        `<img class="tile" src="a.png"><a class="tile" href="/relative">Link</a><div class="tile" onclick="void 0">Handler</div>
         <form class="tile" action="/send"><input type="hidden" value="x"></form><div class="tile" style="background-image:url(a.png)"></div><a class="tile" href="javascript:void 0">Script</a>`,
        `img[src$=".png"] { outline: 20px solid ${GREEN} } [href^="/"], [onclick], [action]:has([value=x]), [href^=javascript] { background: ${GREEN} }
         [href^=http], [src^="data:"], [method] { background: black !important; outline-color: black !important } [style*="a.png"] { filter: invert(1) }`,
      ),
      '/a.png': PICTURE,
    },
  },
  'closed shadow roots and the :target of the address': {
    url: '/#second',
    files: {
      '/': tiles(
        '<div class="tile" id="host"></div><div class="tile" id="second"></div>',
        `:target { background: ${GREEN} }`,
        `host.attachShadow({ mode: 'closed' }).innerHTML = '<style>:host { background: ${GREEN} !important } :host(.none) p, p:first-of-type:last-child { color: white }</style><p>Closed</p>'`,
      ),
    },
    keeps: ['Closed'],
  },
  'layer order that only unused rules set': {
    files: {
      '/': tiles(
        '<div class="tile"></div>',
        `@layer first { .absent { color: red } } @layer second { .tile { background: ${GREEN} } } @layer first { .tile { background: black } }`,
      ),
    },
  },
  'a selector list that one bad selector spoils': {
    files: {
      '/': tiles(
        '<div class="tile"></div>',
        `.tile { background: ${GREEN} } .tile, .absent::-moz-nothing { background: black } .tile { content: "open\n; color: red } .tile { width: 500px }`,
      ),
    },
  },
  'addresses in custom properties and redirected sheets': {
    files: {
      '/': tiles(
        '<link rel="stylesheet" href="/set/vars.css"><link rel="stylesheet" href="/old.css"><div class="tile one"></div><div class="tile two"></div>',
      ),
      '/set/vars.css': ':root { --picture: url(a.png); --again: var(--picture); --unused: url(unused.png) }',
      '/old.css': redirectTo('/use/new.css'),
      '/use/new.css': '.one { background: var(--again) } .two { background: url(b.png) }',
      '/use/a.png': PICTURE,
      '/set/a.png': OTHER_PICTURE,
      '/use/b.png': PICTURE,
    },
    drops: ['--unused'],
  },
  'properties registered and animations started by script': {
    files: {
      '/': tiles(
        '<div class="tile one">Tile</div><div class="tile" id="faded" style="opacity:0"></div>',
        '.one { background: var(--registered, black) }',
        `CSS.registerProperty({ name: '--registered', syntax: '<color>', inherits: false, initialValue: '${GREEN}' }); faded.animate({ opacity: 1 }, { duration: 1, fill: 'forwards' })`,
      ),
    },
  },
  'one background size for several layers, set by script': {
    files: {
      '/': tiles(
        '<div class="tile one"></div><div class="tile" id="two"></div>',
        '',
        `const layers = 'background: transparent; background-image: linear-gradient(#0002, #0002), url(a.png); background-size: cover; background-position: center';
         document.styleSheets[1].insertRule('.one {' + layers + '}'); two.style.cssText = layers`,
      ),
      '/a.png': PICTURE,
    },
  },
  'child selectors over rows without a body': {
    files: {
      '/': tiles(
        '',
        `.bare > tr > td { padding: 30px; background: ${GREEN} } .bare > * > * { border: 12px solid gold } .bare { & > :first-child { height: 200px } }
         .bare > * > * > * { display: block; padding: 20px; background: navy }`,
        `const make = (tag, ...children) => { const element = document.createElement(tag); element.append(...children); return element; };
         const table = make('table', make('tr', Object.assign(make('td', make('b', 'Wide')), { colSpan: 2 })), make('tr', make('td', 'A'), make('td', 'B')));
         table.className = 'bare'; addEventListener('DOMContentLoaded', () => document.body.append(table));`,
      ),
    },
    keeps: ['Wide'],
  },
  'tables built by script': {
    files: {
      '/': tiles(
        '',
        `td { width: 200px; height: 150px } #plain > tr > td, #spanning td, #odd > div { background: ${GREEN} } tbody { background: black }`,
        `const make = (tag, props, ...children) => { const node = Object.assign(document.createElement(tag), props); node.append(...children); return node; };
         const row = (...cells) => make('tr', {}, ...cells);
         addEventListener('DOMContentLoaded', () => document.body.append(make('table', { id: 'plain' }, row(make('td', {}, 'A'), make('td', {}, 'B'))),
           make('table', { id: 'spanning' }, row(make('td', { colSpan: 2 }, 'Wide')), row(make('td', {}, 'C'), make('td', {}, 'D'))),
           make('table', { id: 'odd' }, make('div', {}, 'Div in a table'), row(make('td', {}, 'E')))));`,
      ),
    },
    keeps: ['AB', 'Div in a table E'],
  },
  'nesting deeper than the parser goes': {
    files: {
      '/': tiles(
        '<main></main>',
        '',
        `for (let n = 1, at = document.querySelector('main'); n <= 900; n++) { at = at.appendChild(document.createElement('div')); if (n % 100 === 0) at.append('Level ' + n); }`,
      ),
    },
    keeps: [rows(9, (n) => `Level ${n + 1}00`).join('')],
    loses: ['content differs', 'content too-deep'],
  },
  'names that hide properties of forms and documents': {
    files: {
      '/': tiles(
        `<form class="tile" style="background:${GREEN}"><input name="attributes" value="Typed"><input name="firstChild"><input id="parentNode"></form><img name="body" class="tile" src="a.png">`,
      ),
      '/a.png': PICTURE,
    },
    keeps: ['Typed'],
  },
  'SVG in object and embed elements': {
    files: {
      '/': tiles(
        '<object data="a.svg">Fallback</object><embed src="a.svg"><object data="b.svg" width="300" height="200"></object><object data="page.html" width="300" height="200"></object><object data="gone.png">Shown instead</object>',
      ),
      '/a.svg': SHAPE,
      '/b.svg': SHAPE.replace('</svg>', '<image href="a.png" width="200" height="150"/></svg>'),
      '/a.png': PICTURE,
      '/page.html': tiles('Inner page'),
    },
    keeps: ['Inner page', 'Shown instead'],
  },
  'a video that was played': {
    files: { '/': tiles('<video src="clip.webm" muted width="600"></video>'), '/clip.webm': CLIP },
    prepare: `const video = document.querySelector('video'); await video.play(); video.pause();`,
    async check({ copy, saved }) {
      await copy.locator('video').hover();
      await expect(copy.getByRole('link', { name: 'Open the video' })).toHaveAttribute('href', /^http:.*clip\.webm$/);
      await expect(copy.getByRole('link')).toHaveCSS('opacity', '1');
      expect(saved.problems).toMatchObject([{ subject: 'media', reason: 'linked-only', weight: 'note' }]);
    },
  },
  'fonts by range, optional, transformed and hidden': {
    files: {
      '/': tiles(
        '<p>upper Живой</p><p class="made"></p><details><summary>More</summary><p class="late">Hidden words</p></details>',
        `@font-face { font-family: Split; src: url(latin.woff2); unicode-range: U+0-FF; font-display: optional } @font-face { font-family: Split; src: url(cyrillic.woff2); unicode-range: U+400-4FF }
         @font-face { font-family: Split; src: url(greek.woff2); unicode-range: U+370-3FF } @font-face { font-family: Unused; src: url(unused.woff2) } @font-face { font-family: Late; src: url(latin.eot?#iefix) format("eot"), url(gone.woff2), url(latin.woff2?late) }
         p { font: 90px Split, serif; text-transform: uppercase; margin: 0 } .made::before { content: "QZJ" } .late { font-family: Late }`,
      ).replace('<title>', '<link rel="preload" as="font" href="latin.woff2" crossorigin><title>'),
      '/latin.woff2': LATIN_FONT,
      '/cyrillic.woff2': CYRILLIC_FONT,
    },
    prepare: `await document.fonts.load('90px Split'); location.hash = ''; document.querySelector('style + style').append(' p { font-weight: 400 }')`,
    drops: ['Unused', 'U+370', 'font-display'],
    async check({ copy, saved }) {
      expect(saved.problems).toEqual([]);
      expect(await copy.evaluate(async () => (await document.fonts.load('20px Late', 'Hidden')).length)).toBe(1);
    },
  },
  'a dialog inside a clipping box': {
    files: {
      '/': tiles(
        '<section class="tile"><dialog>Above all</dialog></section>',
        `section { overflow: hidden; transform: scale(0.9) } section dialog:modal { display: flex; width: 600px; height: 400px; outline: 0; background: ${GREEN} } ::backdrop { background: #00f8 }`,
      ),
    },
    prepare: `document.querySelector('dialog').showModal()`,
    async check({ copy }) {
      await copy.mouse.click(5, 5);
      await expect(copy.getByText('Above all')).toBeHidden();
      await expect(copy.getByRole('button')).toHaveCount(0);
    },
  },
  'sandboxed, lazy and quirks-mode frames': {
    files: {
      '/': tiles(
        '<iframe class="tile" sandbox src="inner.html"></iframe><iframe class="tile" src="quirks.html"></iframe><div style="height:5000px"></div><iframe class="tile" loading="lazy" src="lazy.html"></iframe>',
      ),
      '/inner.html': tiles('<a href="#end">Sandboxed</a><img src="a.png">'),
      '/quirks.html': `<style>.BOX { height: 100%; width: 250; background: ${GREEN} }</style><div class="box">Quirks</div>`,
      '/lazy.html': tiles('Lazy frame'),
      '/a.png': PICTURE,
    },
    keeps: ['Sandboxed', 'Lazy frame'],
  },
  'selectors that name a last script, and a frame that was scrolled': {
    files: {
      '/': tiles(
        '<div class="tile"><script></script></div><iframe class="tile" src="inner.html"></iframe>',
        `div:has(> script) { background: ${GREEN} }`,
      ),
      '/inner.html': tiles(`<div style="height:600px"></div><div style="height:600px;background:${GREEN}"></div>`),
    },
    prepare: 'frames[0].scrollTo(0, 500)',
  },
  'panes scrolled to any place, in any direction': {
    files: {
      '/': tiles(
        ['', 'display:flex;gap:9px', 'direction:rtl', 'display:flex;flex-direction:column-reverse']
          .map((style) => `<div class="pane" style="${style}"><div></div></div>`)
          .join(''),
        '.pane { float: left; width: 300px; height: 300px; overflow: auto; scroll-padding: 40px } .pane > div { flex: none; width: 900px; height: 900px; background: conic-gradient(gold, navy, gold, navy, gold) }',
      ),
    },
    prepare: `document.querySelectorAll('.pane').forEach((pane, n) => pane.scrollTo(n === 2 ? -333 : 333, n === 3 ? -257 : 257))`,
  },
  'an image whose address works only once': {
    files: { '/': tiles('<img class="tile" src="once.png">'), '/once.png': once(PICTURE) },
    check: ({ saved }) => expect(saved.problems).toEqual([]),
  },
  'a frameset': {
    files: {
      '/': '<html><frameset rows="120,*" border="0"><frame src="top.html"><frameset cols="30%,*"><frame src="side.html"><frame src="main.html"></frameset><noframes>No frames</noframes></frameset></html>',
      '/top.html': tiles('Top', 'html { background: gold }'),
      '/side.html': tiles('Side', `html { background: ${GREEN} }`),
      '/main.html': tiles('Main <img src="a.png">'),
      '/a.png': PICTURE,
    },
    keeps: ['Top', 'Side', 'Main'],
  },
  'a frameset with borders': {
    files: {
      '/': '<html><frameset cols="200,*,25%"><frame src="a.html"><frameset rows="2*,*"><frame src="a.html" marginwidth="40" marginheight="40"><frame src="a.html"></frameset><frame src="a.html"></frameset></html>',
      '/a.html': `<!doctype html><h1 style="height:150px;background:${GREEN}">Frame</h1>`,
    },
  },
  'a popover with a backdrop, which its button closes': {
    files: {
      '/': tiles(
        '<button popovertarget="note">Toggle</button><div class="tile" style="position:relative;z-index:9"></div><div id="note" popover>Note</div>',
        `:popover-open { inset: 100px auto auto 100px; width: 400px; height: 300px; background: ${GREEN} } ::backdrop { background: #00f8 }`,
      ),
    },
    prepare: 'note.showPopover()',
    async check({ copy }) {
      await copy.getByText('Toggle').click();
      await expect(copy.getByText('Note')).toBeHidden();
    },
  },
  'styled content at the bottom of very deep nesting': {
    files: {
      '/': tiles(
        '<main></main>',
        `main div div > .last > .tile:first-child { background: ${GREEN} }`,
        `let at = document.querySelector('main'); for (let n = 0; n < 700; n++) at = at.appendChild(document.createElement('div')); at.innerHTML = '<section class="last"><p class="tile">Deep <b>down</b></p><p class="tile"></p></section>'`,
      ),
    },
    loses: ['content differs', 'content too-deep'],
  },
  'a list that recycles positioned rows, after a delay': {
    files: {
      '/': tiles(
        '<div id="pane" style="height:400px;overflow:auto"><div id="list" style="position:relative;height:4000px"></div></div>',
        '#list > div { position: absolute; height: 50px }',
        `const pool = Array.from({ length: 10 }, () => list.appendChild(document.createElement('div')));
         const draw = () => { const first = Math.min(70, Math.floor(pane.scrollTop / 50)); for (let n = first; n < first + 10; n++) Object.assign(pool[n % 10], { textContent: 'Row ' + n + '.', style: 'transform:translateY(' + n * 50 + 'px)' }); };
         let timer; pane.onscroll = () => { clearTimeout(timer); timer = setTimeout(draw, 60); }; draw();`,
      ),
    },
    keeps: [rows(80, (n) => `Row ${n}.`).join('')],
  },
  'a chat that fetches older messages at its top': {
    files: {
      '/': tiles(
        '<div id="pane" style="height:400px;overflow:auto"></div>',
        'p { height: 60px }',
        `let oldest = 60, busy = false;
         const older = () => { const before = pane.scrollHeight; for (let n = 0; n < 15 && oldest > 0; n++) pane.insertAdjacentHTML('afterbegin', '<p>Said ' + --oldest + '.</p>'); pane.scrollTop += pane.scrollHeight - before; };
         pane.style.overflowAnchor = 'none'; older(); pane.scrollTop = 9999;
         pane.onscroll = async () => { if (pane.scrollTop > 20 || busy) return; busy = true; await fetch('older.json?' + oldest); older(); busy = false; };`,
      ),
      '/older.json': '{}',
    },
    keeps: [rows(60, (n) => `Said ${n}.`).join('')],
  },
  'lazy content behind a throttled scroll listener': {
    files: {
      '/': tiles(
        rows(8, (n) => `<div style="height:900px"><img class="tile" data-lazyload="a.png?${n}"></div>`).join(''),
        '',
        `let timer; const load = () => { for (const image of document.images) if (!image.src && Math.abs(image.getBoundingClientRect().top - 400) < 600) image.src = image.dataset.lazyload; };
         onscroll = () => { clearTimeout(timer); timer = setTimeout(load, 100); }; load();`,
      ),
      '/a.png': PICTURE,
    },
    check: async ({ copy }) =>
      expect(
        await copy
          .locator('img')
          .evaluateAll((images: HTMLImageElement[]) => images.map(({ naturalWidth }) => naturalWidth)),
      ).toEqual(Array(8).fill(200)),
  },
  'sheets in a shadow root, in SVG and under a scope': {
    files: {
      '/': tiles(
        `<div id="host" class="tile"></div><svg class="tile"><style>svg > rect { fill: ${GREEN} } /* &lt;b> &amp; */</style><rect width="300" height="220"/></svg><div class="tile"><style>@scope { :scope { background: ${GREEN} } }</style></div><div class="tile"></div>`,
        '',
        `host.attachShadow({ mode: 'open' }).innerHTML = '<link rel="stylesheet" href="http://cdn.test/shadow/a.css"><p></p>'`,
      ),
      'http://cdn.test/shadow/a.css':
        '@import "b.css"; link + p:last-child { height: 200px; margin: 0; background: url(a.png) }',
      'http://cdn.test/shadow/b.css': `:host(.tile) { border-bottom: 40px solid ${GREEN} !important }`,
      'http://cdn.test/shadow/a.png': PICTURE,
    },
    prepare: `while (!host.shadowRoot.querySelector('link').sheet) await new Promise(requestAnimationFrame)`,
  },
  'rules edited and swapped in a linked sheet': {
    files: {
      '/': tiles(
        '<link rel="stylesheet" href="a.css"><div class="tile one"></div><div class="tile two"></div><div class="tile three"></div>',
      ),
      '/a.css': `.one { background: black } .two { background: black } @media (min-width: 1px) { .absent { background: ${GREEN} } }`,
    },
    prepare: `const [one, two, media] = document.querySelector('link').sheet.cssRules; one.style.background = '${GREEN}'; two.selectorText = '.gone'; media.cssRules[0].selectorText = '.three'`,
  },
  'quirks mode': {
    files: {
      '/': `<style>.BOX { width: 400; height: 50%; background: ${GREEN.slice(1)}; background-color: ${GREEN.slice(1)} } body { font-size: 40px }</style><div class="box"></div><p>Around <table><tr><td>Small text<td><img src="a.png"></table>`,
      '/a.png': PICTURE,
    },
  },
  XHTML: {
    url: '/page.xhtml',
    files: {
      '/page.xhtml': `<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title>XHTML</title><style><![CDATA[ body > div, p > div { height: 200px; background: ${GREEN}; margin: 8px } ]]></style><script/></head><body><div/><a id="anchor"/><p>Text<div/></p><table><tr><td>Cell</td></tr></table></body></html>`,
    },
    keeps: ['Text', 'Cell'],
  },
  'a tab that shows an image': { url: '/a.png', files: { '/a.png': PICTURE } },
  'a tab that shows an SVG file': { url: '/a.svg', files: { '/a.svg': SHAPE } },
  'a tab that shows plain text': {
    url: '/notes.txt',
    files: { '/notes.txt': '\nFirst   line <b>\n\tSecond & last' },
    keeps: ['First line <b>'],
  },
  'lazy images that no script wakes': {
    files: {
      '/': tiles(
        `<button>Show more</button><div hidden><img id="attribute" src="data:image/gif;base64,R0lGODlhAQABAAAAACw=" data-src="a.png"><img id="twin"><noscript><img src="a.png"></noscript><img id="native" loading="lazy" srcset="a.png 200w" sizes="200px"></div>Page`,
      ),
      '/a.png': PICTURE,
    },
    async check({ copy }) {
      for (const id of ['attribute', 'twin', 'native'])
        await expect(copy.locator(`#${id}`)).toHaveJSProperty('naturalWidth', 200);
    },
  },
  'a chat that recycles its rows in a pane': {
    files: {
      '/': tiles(
        '<div id="pane" style="height:500px;overflow:auto"><div id="list"></div></div>',
        '#list > div { height: 50px }',
        `const draw = () => { const first = Math.max(0, Math.floor(pane.scrollTop / 50) - 2), last = Math.min(120, first + 14);
           list.style.padding = first * 50 + 'px 0 ' + (120 - last) * 50 + 'px';
           list.innerHTML = Array.from({ length: last - first }, (_, n) => '<div>Message ' + (first + n) + '.</div>').join(''); };
         pane.onscroll = draw; draw(); pane.scrollTop = 6000; draw();`,
      ),
    },
    keeps: [rows(120, (n) => `Message ${n}.`).join('')],
    pixels: false,
  },
  'an endless feed': {
    files: {
      '/': tiles(
        '<main></main><footer>Foot</footer>',
        'p { height: 120px }',
        `const main = document.querySelector('main'); new IntersectionObserver(([entry]) => { for (let n = 0; entry.isIntersecting && n < 20; n++) main.insertAdjacentHTML('beforeend', '<p>Post ' + main.children.length + '.'); }).observe(document.querySelector('footer'))`,
      ),
    },
    keeps: ['Post 0.', 'Post 59.'],
    pixels: false,
    loses: ['content endless'],
  },
};

for (const [name, { files, url = '/', loses = [], check, ...expected }] of Object.entries(KINDS)) {
  test(name, async ({ shared: { server, extension } }) => {
    const origin = `http://${name.toLowerCase().replace(/\W+/g, '-').slice(0, 40)}x.test`;
    server.serve(
      Object.fromEntries(Object.entries(files).map(([path, answer]) => [new URL(path, origin).href, answer])),
    );
    const result = await saveFaithfully(extension, { ...expected, url: origin + url });
    const lost = result.saved.problems.filter(({ weight }) => weight === 'lost');
    expect(lost.map(({ subject, reason }) => `${subject} ${reason}`)).toEqual(loses);
    await check?.(result);
    await result.copy.close();
  });
}
