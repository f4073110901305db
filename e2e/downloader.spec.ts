import fs from 'node:fs';
import zlib from 'node:zlib';
import { expect, test } from 'playwright/test';
import { bundled } from './support/bundle.ts';
import { type Extension, launchExtension } from './support/extension.ts';
import { answer } from './support/queue.ts';
import { type Server, startServer } from './support/server.ts';

const PAGE = 'http://www.site.test/page';
const HTML = { 'content-type': 'text/html' };
let server: Server;
let extension: Extension;

// The downloader runs from its source in the real worker, which alone has the permissions that it needs.
test.beforeAll(async () => {
  server = await startServer();
  extension = await launchExtension(server);
  await extension.worker.evaluate(await bundled('network'));
});

test.afterAll(async () => {
  await extension.context.close();
  server.close();
  fs.rmSync(extension.profile, { recursive: true, force: true, maxRetries: 3 });
});

/** Makes the requests at once, for one page. Each gives a failure, or the final address with the body's text. */
const downloadAll = (requests: object[], pageUrl = PAGE) =>
  extension.worker.evaluate(
    ([page, all]) => {
      const downloader = (globalThis as any).network.pageDownloader(page, (globalThis as any).network.webTransport);
      return Promise.all(
        all.map(async (request) => {
          const result = await downloader({ kind: 'page', ...request }, new AbortController().signal);
          return result.body ? { url: result.url, text: await result.body.text() } : result;
        }),
      );
    },
    [pageUrl, requests] as const,
  );
const download = async (url: string, more = {}, pageUrl = PAGE) => (await downloadAll([{ url, ...more }], pageUrl))[0];
const redirect = (location: string, status = 302) => answer(status, { location });
const sent = (url: string, header: string) => server.requestsFor(url).map(({ headers }) => headers[header]);

test("a page is asked for with the browser's own Accept and User-Agent", async () => {
  server.serve({ [PAGE]: 'hello' });
  expect(await download(PAGE)).toEqual({ url: PAGE, text: 'hello' });
  expect(sent(PAGE, 'accept')[0]).toMatch(/^text\/html,application\/xhtml\+xml/);
  expect(sent(PAGE, 'user-agent')[0]).toMatch(/^Mozilla\/5\.0 .*Chrome\//);
});

test('requests made at once each carry their own Referer, or none, through a redirect too', async () => {
  const referrers = ['http://one.test/', 'http://two.test/', undefined];
  const urls = Array.from({ length: 30 }, (_, index) => `http://cdn.test/referred/${index}`);
  for (const url of urls) server.serve({ [url]: redirect(`${url}/moved`), [`${url}/moved`]: url });
  const results = await downloadAll(urls.map((url, index) => ({ url, referrer: referrers[index % 3] })));
  expect(results).toEqual(urls.map((url) => ({ url: `${url}/moved`, text: url })));
  for (const [index, url] of urls.entries())
    expect([...sent(url, 'referer'), ...sent(`${url}/moved`, 'referer')]).toEqual(Array(2).fill(referrers[index % 3]));
});

test('10 redirects are followed to a final address, and the 11th is not', async () => {
  const hop = (left: number) => `http://hops.test/${left}`;
  server.serve({ [hop(0)]: 'arrived' });
  for (let left = 1; left <= 11; left++)
    server.serve({ [hop(left)]: redirect(`/${left - 1}`, [301, 302, 303, 307, 308][left % 5]) });
  expect(await download(hop(11))).toEqual({ reason: 'too-many-redirects' });
  expect(server.requestsFor(hop(0))).toEqual([]);
  expect(await download(hop(10))).toEqual({ url: hop(0), text: 'arrived' });
});

test("a redirect that is answered from the cache is followed, and a fragment is the server's or the caller's", async () => {
  server.serve({
    'http://cached.test/old': answer(301, { location: '/new', 'cache-control': 'max-age=600' }),
    'http://cached.test/part': redirect('/new#part'),
    'http://cached.test/new': answer(200, { 'cache-control': 'max-age=600' }, 'new'),
  });
  for (const [from, to] of [
    ['old', 'new'],
    ['old', 'new'],
    ['part', 'new#part'],
    ['old#/route', 'new#/route'],
  ])
    expect(await download(`http://cached.test/${from}`, { kind: 'image' })).toEqual({
      url: `http://cached.test/${to}`,
      text: 'new',
    });
  expect(server.requestsFor('http://cached.test/old')).toHaveLength(1);
});

test('a page is checked with its server even while the cache holds it', async () => {
  let version = 0;
  const url = 'http://cached.test/news';
  server.serve({
    [url]: (_, response) => answer(200, { 'cache-control': 'max-age=600' }, `${++version}`)(_, response),
  });
  expect([(await download(url)).text, (await download(url)).text]).toEqual(['1', '2']);
});

test('gzip, deflate and brotli are decoded, and the size limit counts what they expand to', async () => {
  const text = 'long '.repeat(1000);
  for (const [coding, pack] of Object.entries({
    gzip: zlib.gzipSync,
    deflate: zlib.deflateSync,
    br: zlib.brotliCompressSync,
  })) {
    // Browsers offer brotli only over HTTPS and to the machine itself.
    const url = `http://localhost/${coding}`;
    server.serve({ [url]: answer(200, { 'content-encoding': coding }, pack(text)) });
    expect(await download(url, { maxBytes: 5000 }, url)).toEqual({ url, text });
    expect(await download(url, { maxBytes: 4999 }, url)).toEqual({ reason: 'too-large' });
    expect(sent(url, 'accept-encoding')[0]).toContain(coding);
  }
});

test('an oversized body is cut off, with and without Content-Length', async () => {
  const closed: string[] = [];
  const endless = (headers: object) => (request, response) => {
    response.writeHead(200, { ...HTML, ...headers });
    const flow = setInterval(() => response.write('x'.repeat(4096)), 5);
    response.on('close', () => (clearInterval(flow), closed.push(request.url)));
  };
  server.serve({ 'http://big.test/told': endless({ 'content-length': 1e9 }), 'http://big.test/untold': endless({}) });
  for (const name of ['told', 'untold'])
    expect(await download(`http://big.test/${name}`, { maxBytes: 50_000 })).toEqual({ reason: 'too-large' });
  await expect.poll(() => closed).toEqual(['/told', '/untold']);
});

test('each failure has its type, and only one that may pass is tried again', async () => {
  const cases = [
    [answer(404), { reason: 'not-found', status: 404 }, 1],
    [answer(403), { reason: 'refused', status: 403 }, 1],
    [answer(401, { 'www-authenticate': 'Basic realm=x' }), { reason: 'refused', status: 401 }, 1],
    [answer(500), { reason: 'server-error', status: 500 }, 3],
    [answer(429, { 'retry-after': '120' }), { reason: 'rate-limited', status: 429, retryAfterMs: 120_000 }, 1],
    [answer(200, { 'content-type': 'application/pdf' }, '%PDF'), { reason: 'wrong-type' }, 1],
    [answer(204), { reason: 'refused', status: 204 }, 1],
    [
      (_, response) =>
        response.writeHead(200, { ...HTML, 'content-length': 99 }).write('half', () => response.destroy()),
      { reason: 'network' },
      3,
    ],
  ] as const;
  for (const [index, [route, failure, attempts]] of cases.entries()) {
    const url = `http://faults.test/${index}`;
    server.serve({ [url]: route });
    expect.soft([await download(url), server.requestsFor(url).length]).toEqual([failure, attempts]);
  }
  for (const url of ['not an address', 'http://', 'ftp://faults.test/', 'data:text/html,a'])
    expect(await download(url)).toEqual({ reason: 'bad-url' });
});

test('a server error that passes is got over', async () => {
  const url = 'http://faults.test/passing';
  server.serve({
    [url]: (_, response) => answer(server.requestsFor(url).length < 3 ? 503 : 200, {}, 'back')(_, response),
  });
  expect(await download(url)).toEqual({ url, text: 'back' });
});

test("cookies go to the page's own site, and to another only as far as the page's own request took them", async () => {
  const cookie = (domain: string, sameSite) => ({ name: sameSite, value: '1', domain, path: '/', sameSite });
  await extension.context.addCookies([
    cookie('.site.test', 'Strict'),
    cookie('other.localhost', 'Strict'),
    cookie('other.localhost', 'Lax'),
    // Browsers take such a cookie only from HTTPS and from the machine itself.
    { ...cookie('other.localhost', 'None'), secure: true },
  ]);
  const membersOnly = (request, response) => answer(request.headers.cookie ? 200 : 403)(request, response);
  const other = 'http://other.localhost';
  const cookiesFor = async (url: string, request: object, page = 'http://blog.localhost/') => {
    server.serve({ [url]: membersOnly });
    await download(url, { kind: 'image', ...request }, page);
    return sent(url, 'cookie').map((header: string) => header?.split('; ').sort().join());
  };
  expect(await cookiesFor('http://img.site.test/own', {}, PAGE)).toEqual(['Strict=1']);
  expect(await cookiesFor('http://site.test/by-advert', { initiator: 'http://ad.test/' }, PAGE)).toEqual([undefined]);
  expect(await cookiesFor(`${other}/unknown`, {})).toEqual([undefined]);
  expect(await cookiesFor(`${other}/loaded`, { loadedByPage: true })).toEqual([undefined, 'None=1']);
  server.serve({ 'http://blog.localhost/away': redirect(`${other}/landing`) });
  const redirected = await cookiesFor(`${other}/landing`, { url: 'http://blog.localhost/away', loadedByPage: true });
  expect(redirected.filter(Boolean)).toEqual([]);
  expect(await cookiesFor(`${other}/typed`, { isVisit: true })).toEqual(['Lax=1,None=1,Strict=1']);
  expect(await cookiesFor(`${other}/linked`, { isVisit: true, initiator: 'http://blog.localhost/' })).toEqual([
    'Lax=1,None=1',
  ]);
});

test("what a site's own save left in the cache is not given to another site's", async () => {
  await extension.context.addCookies([{ name: 'id', value: '1', url: 'http://bank.test/' }]);
  const url = 'http://bank.test/statement';
  server.serve({
    [url]: (request, response) =>
      answer(request.headers.cookie ? 200 : 403, { 'cache-control': 'private, max-age=600' }, 'sum')(request, response),
  });
  expect(await download(url, { kind: 'image' }, 'http://bank.test/')).toEqual({ url, text: 'sum' });
  expect(await download(url, { kind: 'image' })).toEqual({ reason: 'refused', status: 403 });
});

test('a public page cannot have a private address read, directly or by a redirect; a private page can', async () => {
  const secret = `http://127.0.0.1:${server.port}/secret`;
  server.serve({ [secret]: 'secret', 'http://site.test/inward': redirect(secret) });
  expect(await download(secret)).toEqual({ reason: 'private-address' });
  expect(await download('http://site.test/inward')).toEqual({ reason: 'private-address' });
  expect(server.requestsFor(secret)).toEqual([]);
  expect(await download(secret, {}, 'http://localhost/')).toEqual({ url: secret, text: 'secret' });
});

test('requests made one after another are each matched with their events', async () => {
  server.serve({ 'http://turns.test/from': redirect('/to'), 'http://turns.test/to': 'there' });
  for (let turn = 0; turn < 20; turn++) expect((await download('http://turns.test/from')).text).toBe('there');
});

test('a server that sends no headers, or stalls in its body, is given up and hung up on', async () => {
  const open = new Set<object>();
  const hold = (response) => open.add(response.on('close', () => open.delete(response)));
  server.serve({
    'http://silent.test/': (_, response) => hold(response),
    'http://stalled.test/': (_, response) => hold(response) && response.writeHead(200, HTML).write('<p>The start'),
  });
  const results = await extension.worker.evaluate(() => {
    const { guardedDownloader, webTransport } = (globalThis as any).network;
    const quick = (url: string) =>
      guardedDownloader(url, webTransport, { headersMs: 1000, totalMs: 2000 })(
        { url, kind: 'page' },
        new AbortController().signal,
      );
    return Promise.all([quick('http://silent.test/'), quick('http://stalled.test/')]);
  });
  expect(results).toEqual([{ reason: 'timeout' }, { reason: 'timeout' }]);
  await expect.poll(() => open.size).toBe(0);
});

test('without access to a site, what it shares by CORS is still read', async () => {
  const settings = await extension.open('chrome://extensions');
  await settings.evaluate(
    (extensionId) =>
      (chrome as any).developerPrivate.updateExtensionConfiguration({ extensionId, hostAccess: 'ON_CLICK' }),
    new URL(extension.origin).host,
  );
  const url = 'http://withheld.test/font';
  server.serve({ [url]: answer(200, { 'access-control-allow-origin': '*' }, 'shared') });
  expect(await download(url, { kind: 'font' })).toEqual({ url, text: 'shared' });
});
