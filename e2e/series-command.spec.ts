import fs from 'node:fs';
import path from 'node:path';
import { test } from './support/command-line.ts';
import { epubErrors, readBook, readZip } from './support/containers.ts';
import { expect } from './support/fixtures.ts';
import { png } from './support/pictures.ts';

const PROSE =
  '<p>The keeper climbed the stair, trimmed the wick, and wrote down the wind and the tide, as on every night.</p>'.repeat(
    5,
  );
const listOf = (addresses: string[]) =>
  `<title>Tide | Tales</title><h1>Tide</h1><p>By Ada Quill</p><ul>${addresses.map((href, n) => `<li><a href="${href}">Chapter ${n + 1}</a>`).join('')}</ul>`;
const chapter = (n: number, text = PROSE) => `<title>Chapter ${n}</title><link rel=stylesheet href=/site.css>
  <article><h1>Chapter ${n}</h1><p><a href=/>Previous Chapter</a> | <a href=/>Next Chapter</a></p>${text}
  <p class=x7>Stolen copy.</p><p>END-${n}</p><div class=sharing><h3>Share this</h3></div></article>`;

test('a book holds the story, and each run fetches only what is new or was not whole', async ({ shell, server }) => {
  const at = (slug: string, n: number) => `http://tales.test/work/4242/${slug}/${900 + n}`;
  const run = async (slug: string) => {
    const before = server.requests.length;
    const result = await shell.stillpage(
      `series http://tales.test/work/4242/${slug} --format epub -o out/ --profile me --json`,
    );
    const fetched = server.requests
      .slice(before)
      .flatMap(({ method, url }) => (method === 'GET' && /\/90\d$/.exec(url)?.[0]) || []);
    return { ...result, found: JSON.parse(result.stdout), fetched };
  };
  server.serve({
    'http://tales.test/site.css': '.x7 { display: none }',
    'http://tales.test/work/4242/tide': listOf([1, 2, 3, 4].map((n) => at('tide', n))),
    [at('tide', 1)]: chapter(1, ''),
    [at('tide', 2)]: (_, response) => response.writeHead(302, { location: '/sign-in' }).end(),
    'http://tales.test/sign-in': '<h1>Welcome</h1><form><input name=user><input type=password></form>',
    [at('tide', 3)]: '<h1>Briefly unavailable for scheduled maintenance.</h1>',
    [at('tide', 4)]: chapter(4, `${PROSE}<img src=/map.png width=300 alt=Map>`),
    'http://tales.test/map.png': (_, response) => response.destroy(),
  });
  const first = await run('tide');
  expect(first).toMatchObject({ status: 1, found: { title: 'Tide', author: 'Ada Quill', chapters: { length: 4 } } });
  expect(first.stderr.match(/(?<=Not saved: The site sent ).*(?= instead)/g)).toEqual([
    'a request to sign in',
    'a maintenance notice',
  ]);

  // The site has also renamed the work's addresses.
  server.serve({
    'http://tales.test/work/4242/the-tide': listOf([1, 2, 3, 4, 5].map((n) => at('the-tide', n))),
    ...Object.fromEntries([2, 3, 4, 5].map((n) => [at('the-tide', n), chapter(n)])),
  });
  const second = await run('the-tide');
  expect(second).toMatchObject({
    status: 0,
    fetched: ['/902', '/903', '/904', '/905'],
    found: { files: ['out/Tide (tales.test)/Tide.epub'] },
  });
  const file = path.join(shell.folder, second.found.files[0]);
  const text = readBook(file).chapters.join();
  expect(text.match(/END-\d/g)).toEqual([1, 2, 3, 4, 5].map((n) => `END-${n}`));
  expect(text).not.toMatch(/Stolen|Next Chapter|Share this|Welcome|Briefly/);
  expect(await epubErrors(file)).toEqual([]);
});

test("a thread's posts are chapters, without the replies", async ({ shell, server }) => {
  const post = (id: number, text: string) =>
    `<article id=post-${id}><h4>Member</h4><div class=message-body>${text}</div></article>`;
  server.serve({
    'http://forum.test/threads/tide.9/marks': listOf(['./#post-1', './#post-3']),
    'http://forum.test/threads/tide.9/': `<h1>Tide</h1>${post(1, 'END-1')}${post(2, `A reply${PROSE}`)}${post(3, `${PROSE}END-3`)}`,
  });
  const { stdout } = await shell.stillpage('series http://forum.test/threads/tide.9/marks --article');
  const [one, two, index] = stdout.trim().split('\n');
  expect([one, index]).toEqual(['Tide (forum.test)/001 Chapter 1.html', 'Tide (forum.test)/index.html']);
  const marksIn = (file: string) =>
    fs.readFileSync(path.join(shell.folder, file), 'utf8').match(/END-\d|A reply|Member/g);
  expect([one, two].map(marksIn)).toEqual([['END-1'], ['END-3']]);
});

test('a comic with one picture to a page is one CBZ for each chapter, with its like pages', async ({
  shell,
  server,
}) => {
  const start = 'http://comics.test/tide/c1/';
  const pager = `<div class=pagination>${[1, 2, 3].map((n) => `<a href="?page=${n}">${n}</a>`).join(' ')}</div>`;
  const page = (n: number) => `<h1>Chapter 1</h1><img src=/banner.png><img src=/${n}.png>${pager}`;
  const [blank, drawn] = [png(400, 600), png(400, 600, [9, 9, 9])];
  server.serve({
    'http://comics.test/tide/': listOf([start]),
    [start]: page(1),
    ...Object.fromEntries([1, 2, 3].map((n) => [`${start}?page=${n}`, page(n)])),
    ...Object.fromEntries(
      [blank, drawn, blank].map((picture, index) => [`http://comics.test/${index + 1}.png`, picture]),
    ),
    'http://comics.test/banner.png': png(728, 90),
  });
  const { stdout } = await shell.stillpage('series http://comics.test/tide/ --format cbz');
  expect(Object.values(readZip(path.join(shell.folder, stdout.trim()))).slice(0, -1)).toEqual([blank, drawn, blank]);
});

test('a page that is no series gives no chapters and no files', async ({ shell, server }) => {
  server.serve({ 'http://blog.test/': `<title>Blog</title><nav><a href=/a>A</a><a href=/b>B</a></nav>${PROSE}` });
  const { status, stdout } = await shell.stillpage('series http://blog.test/ --json');
  expect([status, JSON.parse(stdout), shell.files()]).toEqual([
    1,
    { title: 'Blog', author: null, chapters: [], files: [] },
    [],
  ]);
});
