import fs from 'node:fs';
import path from 'node:path';
import { activeContent, withoutPolicy } from './support/faithful.ts';
import { expect, test } from './support/fixtures.ts';
import { CLIP, GREEN, PICTURE, tiles } from './support/tiles.ts';

const RUN = `console.log('ran')`;
const ACTIVE = `<script>${RUN}</script><img src="gone.png" onerror="${RUN}"><a href=" java\tscript:${RUN}" ping="/ping">Link</a>
  <form action="/send"><button formaction="/other">Send</button></form><video src="clip.webm" autoplay><track src="captions.vtt"></video>
  <svg><script>${RUN}</script><a><set attributeName="href" to="javascript:${RUN}"/><text y="20">Shape</text></a><image href="a.png"/><use href="sprite.svg#a"/><style>@import "a.css"; a { fill: url(paint.svg#a) }</style></svg>
  <math href="javascript:${RUN}"><mi>x</mi></math><table background="a.png"><tr><td>Cell</table><input type="image" src="a.png"><object data="a.svg"></object>
  <link rel="prefetch" href="/next"><meta http-equiv="refresh" content="9999;url=/next"><noscript><img src="noscript.png"></noscript>
  <p style="background: u\\72l(a.png); --x: 'a.png'; border-image: image-set(var(--x) 1x)">Styled</p><style>p::after { content: "<\\/style><script>${RUN}<\\/script>" } @\\69mport "a.css";</style>`;
const quoted = (html: string) => html.replaceAll('&', '&amp;').replaceAll('"', '&quot;');

test('nothing runs and nothing loads, by the markup alone and by the policy alone', async ({ server, extension }) => {
  const nested = `${ACTIVE}<div><template shadowrootmode="closed">${ACTIVE}</template></div><template>${ACTIVE}</template>`;
  server.serve({
    'http://news.test/': tiles(
      `${nested}<iframe srcdoc="${quoted(nested)}"></iframe><iframe src="http://other.test/quirks.html"></iframe>`,
    ),
    'http://other.test/quirks.html': nested,
    'http://news.test/a.png': PICTURE,
    'http://news.test/a.svg': `<svg xmlns="http://www.w3.org/2000/svg" onload="${RUN}"><script>${RUN}</script></svg>`,
  });
  const { html, fileName } = await extension.save(await extension.open('http://news.test/'));
  const messages: string[] = [];
  extension.context.on('console', (message) => messages.push(message.text()));
  const open = (name: string, text: string) => {
    fs.writeFileSync(path.join(path.dirname(fileName), name), text);
    return extension.openCopy(path.join(path.dirname(fileName), name));
  };

  const bare = await open('without-policy.html', withoutPolicy(html));
  expect(bare.page.frames().length).toBeGreaterThan(2);
  expect(await activeContent(bare.page)).toEqual([]);
  await bare.page.getByText('Link').first().click();
  await bare.page.getByText('Send').first().click();
  expect(bare.requests).toEqual([]);

  const before = server.requests.length;
  await open(
    'without-cleaning.html',
    html.replace(
      '<body>',
      `<body><base href="http://news.test/"><img src="http://news.test/late.png" onerror="${RUN}"><script>${RUN}</script><iframe src="http://news.test/late.html"></iframe><link rel="stylesheet" href="http://news.test/late.css">`,
    ),
  );
  expect(server.requests.slice(before).filter(({ url }) => url.includes('.test'))).toEqual([]);
  expect(messages).not.toContain('ran');
  expect(messages.join()).toContain('Content Security Policy');
});

test('nothing is in a page until asked, and a save leaves it as it was', async ({ server, extension }) => {
  const manifest = await extension.worker.evaluate(() => chrome.runtime.getManifest());
  expect([manifest.content_scripts, manifest.web_accessible_resources]).toEqual([undefined, undefined]);
  server.serve({
    'http://news.test/': tiles(
      '<input value="Typed"><p id="chosen">Selected text</p><div id="pane" style="height:200px;overflow:auto"><div style="height:3000px" class="lazy"></div></div><canvas></canvas><div style="height:6000px" class="placeholder"></div><iframe loading="lazy" src="frame.html"></iframe>',
      '',
      'void 0',
    ),
    'http://news.test/frame.html': 'Frame',
  });
  const page = await extension.open('http://news.test/');
  await page.evaluate(() => {
    document.querySelector('input').focus();
    getSelection().selectAllChildren(document.querySelector('#chosen'));
    document.querySelector('#pane').scrollTop = 700;
    scrollTo(0, 123);
  });
  const look = () =>
    page.evaluate(() => [
      document.documentElement.outerHTML,
      scrollY,
      document.querySelector('#pane').scrollTop,
      document.activeElement.localName,
      getSelection().toString(),
      Object.keys(globalThis).join(),
      Object.hasOwn(setTimeout, 'prototype'),
      String(setTimeout),
      document.getAnimations().length,
    ]);
  const before = await look();
  expect((await extension.save(page)).status).toBe('saved');
  expect(await look()).toEqual(before);
});

test("a page's addresses reach no further than the page does", async ({ server, extension }) => {
  const secret = path.join(extension.profile, 'secret.svg');
  fs.writeFileSync(secret, '<svg xmlns="http://www.w3.org/2000/svg"><text>local-secret</text></svg>');
  // Never asked for by the page itself: only a save would fetch these.
  const unasked = (url: string) => `<img data-src="${url}">`;
  const own = `http://127.0.0.1:${server.port}/private.png`;
  server.serve({
    'http://news.test/': tiles(
      `<details>${[own, 'http://news.test/hop.png', `file://${secret}`, 'http://bank.test/account.png'].map(unasked).join('')}</details><input type="password"><input type="hidden" value="session-secret">`,
    ),
    'http://news.test/hop.png': (_, response) => response.writeHead(302, { location: own }).end(),
    [own]: PICTURE,
    'http://bank.test/account.png': '<html>account-secret</html>',
  });
  await extension.context.addCookies([{ name: 'login', value: 'yes', url: 'http://bank.test/' }]);
  const page = await extension.open('http://news.test/');
  await page.locator('[type=password]').fill('typed-secret');
  const { html, problems } = await extension.save(page);
  expect(problems.map(({ reason }) => reason).sort()).toEqual([
    'bad-url',
    'private-address',
    'private-address',
    'wrong-type',
  ]);
  expect(server.requestsFor(own)).toEqual([]);
  expect(server.requestsFor('http://bank.test/account.png').map(({ headers }) => headers.cookie)).toEqual([undefined]);
  expect(html).not.toMatch(/\w+-secret|base64/);
});

test('at the deadline the copy is made from what has arrived', async ({ server, extension }) => {
  server.serve({
    'http://news.test/': tiles('Story<details><img data-src="trickle.png"></details>'),
    'http://news.test/trickle.png': (_, response) => response.writeHead(200).write(PICTURE.subarray(0, 20)),
  });
  await extension.setSettings({ deadlineSeconds: 5 });
  expect(await extension.save(await extension.open('http://news.test/'))).toMatchObject({
    html: expect.stringContaining('Story'),
    problems: [{ reason: 'deadline', weight: 'lost' }],
  });
});

test('"Save selection" keeps only what is selected, as it looked', async ({ server, extension }) => {
  server.serve({
    'http://news.test/': tiles(
      '<nav>Menu</nav><main><p>Before</p><p id="from">Left out, kept <b>bold</b></p><p id="to">and this, not that</p><img src="a.png"></main>',
      `main p:nth-child(2) b { color: ${GREEN} }`,
    ),
    'http://news.test/a.png': PICTURE,
  });
  const page = await extension.open('http://news.test/');
  await extension.menu(page, 'save-selection');
  expect(await extension.outcome(page)).toMatchObject({ status: 'failed', code: 'no-selection' });
  await page.evaluate(() =>
    getSelection().setBaseAndExtent(
      document.querySelector('#from').firstChild,
      10,
      document.querySelector('#to').firstChild,
      8,
    ),
  );
  await extension.menu(page, 'save-selection');
  const { fileName, html } = await extension.outcome(page);
  const { page: copy } = await extension.openCopy(fileName);
  await expect(copy.locator('body')).toHaveText('kept bold and this', { useInnerText: true });
  await expect(copy.locator('b')).toHaveCSS('color', 'rgb(11, 107, 58)');
  expect(html).not.toMatch(/Menu|Before|Left out|base64/);
});

test('settings add a source bar and embed a video', async ({ server, extension }) => {
  server.serve({
    'http://news.test/': tiles('<video src="clip.webm"></video>', 'p, a { display: none }'),
    'http://news.test/clip.webm': CLIP,
  });
  await extension.setSettings({ sourceBar: true, embedMedia: true });
  const { fileName, problems } = await extension.save(await extension.open('http://news.test/'));
  const { page: copy, requests } = await extension.openCopy(fileName);
  await expect
    .poll(() => copy.locator('video').evaluate((video: HTMLVideoElement) => video.duration))
    .toBeGreaterThan(0);
  await expect(copy.getByRole('link', { name: 'http://news.test/' })).toBeVisible();
  await expect(copy.locator('time')).toHaveText(/^\d{4}-\d\d-\d\d \d\d:\d\d UTC$/);
  await copy.getByText('Close').click();
  await expect(copy.locator('time')).toBeHidden();
  expect([problems, requests]).toEqual([[], []]);
});
