import { CBDT_FONT, fontOf, KERNED_FONT, LAYERED_FONT, SBIX_FONT, SVG_FONT } from './fonts.ts';
import { png } from './pictures.ts';
import { GREEN, LATIN_FONT, OTHER_PICTURE, PICTURE, tiles } from './tiles.ts';

/** A page that both browsers must save as it looks. It is saved once its `prepare` function has run. */
export interface AppearanceKind {
  /** By path, or by address for another host. `FAR` in a page stands for that host. */
  files: Record<string, any>;
  alsoWidth?: number;
  /** The subject, reason and weight of each problem. A page that has lost something is not compared. */
  problems?: string[];
  /** The same in Firefox, where that differs. */
  problemsInFirefox?: string[];
  /** Bytes that must be in the copy as they are. */
  untouched?: Buffer[];
}

const shape = (fill: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg"><rect id="shape" width="300" height="220" fill="${fill}"/></svg>`;
const face = (family: string, address: string) =>
  `@font-face { font-family: ${family}; src: url(${address}) } .${family} { font: 100px/1 ${family}, monospace }`;
const grain = (x: number, y: number, seed: number) =>
  Math.imul((x * 7919) ^ (y * 104_729 + seed), 0x9e_37_79_b1) >>> 24;
const noise = (seed: number) => png(60, 44, (x, y) => [grain(x, y, seed), grain(y, x, seed), grain(x, y, seed + 99)]);
const NOISE = [1, 2, 3, 4].map(noise);

/** For a page's script: waits until what its markup and styles name has loaded and is drawn. */
const HELPERS = `
  const drawn = async () => {
    document.body.offsetWidth;
    await document.fonts.ready;
    await new Promise((resolve) => setTimeout(resolve, 400));
  };
  const blobOf = async (file) => URL.createObjectURL(await (await fetch(file)).blob());
  const add = (html) => document.body.insertAdjacentHTML('beforeend', html);`;
const page = (body: string, css = '', steps = '') =>
  tiles(`<body>${body}`, css, `${HELPERS} window.prepare = async () => { await drawn(); ${steps}; await drawn(); }`);

const BEFORE_ROUTE_CHANGE = {
  body: `<link rel="stylesheet" href="look.css"><style>@import "more.css"; .ruled { background: url(ruled.png) }</style>
    <div class="tile linked"></div><div class="tile imported"></div><div class="tile ruled"></div>
    <div class="tile" style="background: url(cover.png)"></div><img srcset="dense.png 2x">
    <svg class="tile"><image href="drawn.png" width="200" height="150"/></svg><svg class="tile"><use href="shapes.svg#shape"/></svg>
    <video class="tile" poster="poster.png"></video><iframe class="tile" src="frame.html"></iframe>
    <object class="tile" data="shapes.svg"></object><p class="Own">Letters</p>`,
  files: {
    '/look.css': `.linked { background: ${GREEN} }`,
    '/more.css': `.imported { background: ${GREEN} }`,
    '/shapes.svg': shape(GREEN),
    '/frame.html': '<!doctype html><img src="cover.png">',
    '/own.woff2': LATIN_FONT,
    ...Object.fromEntries(['ruled', 'cover', 'dense', 'drawn', 'poster'].map((name) => [`/${name}.png`, PICTURE])),
  },
};

const SERVICE_WORKER = `
  addEventListener('install', () => skipWaiting());
  addEventListener('activate', (event) => event.waitUntil(clients.claim()));
  addEventListener('fetch', (event) => {
    const { url, destination } = event.request;
    const [, folder, name] = new URL(url).pathname.split('/');
    const made = async () => new Response(await (await fetch('/store/' + name)).blob());
    if (folder === 'made' || (folder === 'as-image' && destination === 'image')) event.respondWith(made());
  });`;
const CONTROLLED = `navigator.serviceWorker.register('/worker.js');
  await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));`;

export const APPEARANCE_KINDS: Record<string, AppearanceKind> = {
  'files that were named before a route change': {
    files: {
      ...BEFORE_ROUTE_CHANGE.files,
      '/': page(
        BEFORE_ROUTE_CHANGE.body,
        face('Own', 'own.woff2'),
        `history.pushState(null, '', '/first/');
         add('<div class="tile" style="background: url(cover.png)"></div>');
         await drawn();
         history.pushState(null, '', '/second/deeper/');
         add('<div class="tile" style="background: url(cover.png)"></div>')`,
      ),
      '/first/cover.png': OTHER_PICTURE,
      '/second/deeper/cover.png': png(200, 150, [250, 250, 0]),
      '/second/deeper/look.css': '.linked { background: black }',
      '/second/deeper/ruled.png': OTHER_PICTURE,
    },
  },
  'a route change after the page cleared its list of requests': {
    files: {
      ...BEFORE_ROUTE_CHANGE.files,
      '/': page(
        BEFORE_ROUTE_CHANGE.body.replace(/<object.*<\/object>/, ''),
        face('Own', 'own.woff2'),
        `history.replaceState(null, '', '/elsewhere/'); performance.clearResourceTimings()`,
      ),
    },
  },
  'answers that only a service worker has': {
    files: {
      '/': page(
        '',
        '',
        `${CONTROLLED}
         add(\`<link rel="stylesheet" href="/made/near.css"><link rel="stylesheet" href="FAR/made/far.css">
           <style>${face('Near', '/made/font.woff2')} ${face('Far', 'FAR/made/font.woff2')}</style>
           <div class="tile near"></div><div class="tile far"></div><img src="/made/a.png"><img src="FAR/made/a.png">
           <div class="tile" style="background: url(/made/b.png)"></div><p class="Near">Near</p><p class="Far">Far</p>\`)`,
      ),
      '/worker.js': SERVICE_WORKER,
      '/store/near.css': '.near { background: url(a.png) }',
      '/store/far.css': '.far { background: url(a.png) }',
      '/store/font.woff2': LATIN_FONT,
      '/store/a.png': PICTURE,
      '/store/b.png': PICTURE,
      // What the network has under the same name is not what the page showed.
      '/made/a.png': OTHER_PICTURE,
    },
  },
  'a background that a service worker gives only to what asks as an image': {
    files: {
      '/': page('', '', `${CONTROLLED} add('<div class="tile" style="background: url(/as-image/a.png)"></div>')`),
      '/worker.js': SERVICE_WORKER,
      '/store/a.png': PICTURE,
    },
    problemsInFirefox: ['image not-found lost'],
  },
  'a page that forges what its service worker answers': {
    files: {
      '/': page(
        '',
        '',
        `${CONTROLLED}
         add('<style>${face('Near', '/made/font.woff2')}</style><p class="Near">Near</p>');
         await drawn();
         (await navigator.serviceWorker.ready).active.postMessage('');
         await new Promise((resolve) => (navigator.serviceWorker.onmessage = resolve));
         window.fetch = async () => new Response('');
         URL.createObjectURL = () => 'FAR/secret.woff2'`,
      ),
      '/worker.js': `let closed = false;
        addEventListener('message', ({ source }) => source.postMessage((closed = true)));
        addEventListener('fetch', (event) => closed && event.stopImmediatePropagation());
        ${SERVICE_WORKER}`,
      '/store/font.woff2': LATIN_FONT,
      'FAR/secret.woff2': (_, response) =>
        response.writeHead(200, { 'access-control-allow-origin': '*' }).end(LATIN_FONT),
    },
    problems: ['font not-found lost'],
  },
  'revoked blobs in rules, sheets and fonts': {
    files: {
      '/': page(
        '<div class="tile ruled">Over it</div><div class="tile sheet"></div><p class="Own">Letters</p>',
        '',
        `const [one, other, font, sheet] = await Promise.all(['a.png', 'b.png', 'own.woff2', 'own.css'].map(blobOf));
         add(\`<link rel="stylesheet" href="\${sheet}"><style>.ruled { background: url(\${one}) center / cover; border: 9px solid } ${face('Own', '${font}')}</style>
           <div class="tile" style="background: url(\${other}) no-repeat; padding: 20px"></div>\`);
         await drawn();
         [one, other, font, sheet].forEach(URL.revokeObjectURL)`,
      ),
      '/a.png': PICTURE,
      '/b.png': OTHER_PICTURE,
      '/own.woff2': LATIN_FONT,
      '/own.css': `.sheet { background: ${GREEN} }`,
    },
  },
  'revoked blobs whose bytes are nowhere else': {
    files: {
      '/': page(
        '<div class="tile"></div><p class="Own">Letters</p>',
        '',
        `const [picture, font] = await Promise.all(['a.png', 'data:font/woff2;base64,${LATIN_FONT.toString('base64')}'].map(blobOf));
         add(\`<style>.tile::before { content: url(\${picture}) } ${face('Own', '${font}')}</style>\`);
         await drawn();
         [picture, font].forEach(URL.revokeObjectURL)`,
      ),
      '/a.png': PICTURE,
    },
    problems: ['font unreadable lost', 'image unreadable lost'],
    problemsInFirefox: ['font unreadable lost'],
  },
  'fonts with colours, pictures and old kerning': {
    files: {
      '/': page(
        '<p class="Layered">AAAAAAAA<p class="Sbix">AAAAAAAA<p class="Cbdt">AAAAAAAA<p class="Svg">AAAAAAAA<p class="Kerned">ABABABABAB',
        `p { margin: 30px } ${['Layered', 'Sbix', 'Cbdt', 'Svg', 'Kerned'].map((name) => face(name, `${name}.ttf`)).join('')}`,
      ),
      '/Layered.ttf': LAYERED_FONT,
      '/Sbix.ttf': SBIX_FONT,
      '/Cbdt.ttf': CBDT_FONT,
      '/Svg.ttf': SVG_FONT,
      '/Kerned.ttf': KERNED_FONT,
    },
    untouched: [LAYERED_FONT, SVG_FONT, KERNED_FONT],
    // Firefox refuses a web font that has no outlines.
    problemsInFirefox: ['font not-shown broken'],
  },
  'characters that no text holds': {
    files: {
      '/': page(
        `<p><math class="Own"><mi>x</mi><mi>h</mi><mi>α</mi><mi>x</mi><mi>h</mi><mi>α</mi></math></p>
         <div class="Own"><p class="thai"></p><p class="named"></p><p class="custom"></p><q lang="ja"><q></q></q><q lang="ja"></q></div>
         <ol class="Own"><li><li></ol>`,
        `${face('Own', 'own.ttf')} p, ol { margin: 0; counter-reset: n 123 } ol { list-style: inside hebrew }
         @counter-style own { system: numeric; symbols: Ж Я } .custom::before { content: counter(n, own) }
         .thai::before { content: counter(n, thai) } .named { --style: persian } .named::before { content: counter(n, var(--style)) }`,
      ),
      '/own.ttf': fontOf('𝑥ℎ𝛼๑๒๓۱۲۳ЖЯאב「」『』 .'),
    },
  },
  'pixel art': {
    files: {
      '/': page(
        `<div class="sharp"><img src="0.png" width="90"><div class="tile ruled"></div></div><img src="2.png" width="480">
         <svg class="tile"><image href="3.png" width="300" height="220" style="image-rendering: pixelated"/></svg>`,
        '.sharp { image-rendering: pixelated } .ruled { background: url(1.png) 0 0 / cover }',
      ),
      ...Object.fromEntries(NOISE.map((picture, index) => [`/${index}.png`, picture])),
    },
    untouched: NOISE,
  },
  'crops of a picture that differ only in their numbers': {
    files: {
      '/': page(
        `<picture><source media="(max-width: 700px)" srcset="a-200x300.png"><img src="a-200x150.png"></picture>
         <picture><source media="(max-width: 700px)" srcset="b-2.png"><img src="b-1.png"></picture>`,
      ),
      '/a-200x150.png': PICTURE,
      '/a-200x300.png': png(200, 300),
      '/b-1.png': PICTURE,
      '/b-2.png': OTHER_PICTURE,
    },
    alsoWidth: 600,
  },
  'popovers that hang from what opened them': {
    files: {
      '/': page(
        `<div id="menu" popover="manual">Menu</div><div id="card" popover="manual">Card</div>
         ${'<p><button popovertarget="menu">Row</button>'.repeat(4)}<p style="text-align: center"><a href="#" id="named">Name</a>`,
        `[popover] { inset: auto; margin: 0; width: 240px; height: 200px; background: ${GREEN} }
         #menu { position-area: bottom span-right } #card { position-area: bottom }`,
        `document.querySelectorAll('button')[1].click(); named.focus(); card.showPopover({ source: named })`,
      ),
    },
  },
  'a frame that may run no script': {
    files: {
      '/': page(
        '<iframe sandbox src="plain.html" width="700" height="400"></iframe><noscript><div class="tile"></div></noscript>',
      ),
      '/plain.html': `<!doctype html><head><noscript><style>body { background: gold }</style></noscript>
        <style>noscript { display: block; background: ${GREEN} } noscript > p { padding: 50px }</style></head>
        <body><noscript><p>No scripts here <img src="a.png"></p></noscript>`,
      '/a.png': PICTURE,
    },
  },
};
