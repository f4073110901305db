import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { ROOT, test } from './support/command-line.ts';
import { launchExtension } from './support/extension.ts';
import { expect } from './support/fixtures.ts';
import { png } from './support/pictures.ts';
import { paste, QUEUE, summaryOf } from './support/queue.ts';

const PROSE = '<p>The tide went out early that morning, and the boats lay on their sides in the mud until noon.</p>';

const page = (title: string, more = '') => `<!doctype html><title>${title}</title>
  <nav><a href="/">Site menu</a></nav><aside class="ad">Buy now</aside>
  <article><h1>${title}</h1>${PROSE.repeat(8)}${more}</article>
  <script>document.querySelector('article').append('Added by ' + 'script')</script>`;

test.beforeEach(({ server }) => {
  server.serve({
    'http://news.test/one': page('One', '<img src="boat.png" width="300" height="200" alt="A boat">'),
    'http://news.test/two': page('Two'),
    'http://news.test/boat.png': png(300, 200),
  });
});

test('saves a rendered page to the file named, in place of an earlier one', async ({ shell, extension }) => {
  shell.write('page.html', 'earlier');
  const { status, stdout, stderr } = await shell.stillpage('save http://news.test/one -o page.html');
  expect({ status, stdout, stderr }).toEqual({
    status: 0,
    stdout: 'page.html\n',
    stderr: '[1/1] http://news.test/one\n  Checked against the page\n',
  });
  expect(shell.files()).toEqual(['page.html']);
  expect(fs.readdirSync(shell.temporary)).toEqual([]);

  const copy = await extension.openCopy(path.join(shell.folder, 'page.html'));
  await expect(copy.page.locator('article')).toContainText('Added by script');
  expect(await copy.page.locator('img').evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(300);
  expect(copy.requests).toEqual([]);
});

test('saves a list in one browser, goes on past a failure and overwrites nothing', async ({ shell, server }) => {
  server.serve({ 'http://other.test/two': page('Two', 'The second of this name') });
  const lines = ['# http://news.test/one', ' http://news.test/gone ', '', 'no address here', 'http://other.test/two'];
  shell.write('list.txt', Buffer.from(`\uFEFF${lines.join('\r\n')}`, 'utf16le'));
  const { status, stdout, stderr } = await shell.stillpage('save http://news.test/two --list list.txt -o out --json');

  expect(status).toBe(1);
  const results = JSON.parse(stdout);
  expect(results).toMatchObject([
    { url: 'http://news.test/two', status: 'saved', title: 'Two', problems: [] },
    { url: 'http://news.test/gone', status: 'failed', reason: 'not-found' },
    { url: 'http://other.test/two', status: 'saved', path: results[0].path.replace('.html', ' (1).html') },
  ]);
  expect(shell.read(results[0].path)).not.toContain('The second of this name');
  expect(shell.read(results[2].path)).toContain('The second of this name');
  expect(shell.files('out')).toHaveLength(2);
  expect(stderr).toContain('list.txt:4: no web address in "no address here"');
  expect(stderr).toContain('Not saved: The server does not have it (404).');
  expect(shell.browsers()).toHaveLength(1);
});

test('--no-render runs no script, --rules takes cosmetic lines, and - is stdout', async ({ shell }) => {
  shell.write('rules.txt', '! adverts\nnews.test##.ad\nother.test##nav\nnews.test##.gone\n');
  const { status, stdout, stderr } = await shell.stillpage(
    'save http://news.test/one --no-render --rules rules.txt -o -',
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/^<!doctype html>.*Site menu.*data:image\//is);
  expect(stdout).not.toMatch(/Buy now|Added by/);
  // Most lines of such a list match nothing on any one page.
  expect(stderr).not.toContain('.gone');
  expect(shell.files()).toEqual(['rules.txt']);
});

test('the name of the file chooses the format, and Markdown stays one text', async ({ shell }) => {
  expect((await shell.stillpage('save http://news.test/one --article -o one.md')).status).toBe(0);
  expect(shell.read('one.md')).toMatch(/^---\ntitle: "One".*The tide went out.*!\[A boat\]\(data:image\/png;base64,/s);
  expect(shell.read('one.md')).not.toContain('Site menu');

  const { stdout } = await shell.stillpage('save --list - --format epub --no-render', {
    input: 'http://news.test/one',
  });
  expect(stdout).toMatch(/One\.epub\n$/);
  expect(unzipSync(fs.readFileSync(path.join(shell.folder, stdout.trim())))).toHaveProperty('mimetype');
});

test('an incomplete copy is named as such, and fails only under --strict', async ({ shell, server }) => {
  server.serve({
    'http://news.test/torn': page('Torn', '<img src="gone.png" width="300" height="200">'),
    'http://news.test/gone.png': (_, response) => response.writeHead(500).end(),
  });
  const lenient = await shell.stillpage('save http://news.test/torn --no-render --json');
  expect(lenient.status).toBe(0);
  expect(JSON.parse(lenient.stdout)).toMatchObject([{ status: 'incomplete', problems: [{ reason: 'server-error' }] }]);

  const strict = await shell.stillpage('save http://news.test/torn --no-render --strict -o torn.html');
  expect(strict.status).toBe(1);
  expect(strict.stderr).toContain('Missing: Image http://news.test/gone.png: The server had an error (500)');
  expect(shell.read('torn.html')).toContain('The tide went out');
});

test('a profile keeps a login and the library, but not the rules of one run', async ({ shell, server }) => {
  server.serve({
    'http://news.test/login': (_, response) =>
      response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'user=ada' }).end(page('Welcome')),
    'http://news.test/account': ({ headers }, response) =>
      response.writeHead(headers.cookie ? 200 : 403, { 'content-type': 'text/html' }).end(page(`Of ${headers.cookie}`)),
  });
  shell.write('rules.json', JSON.stringify({ version: 1, rules: [{ site: 'news.test', delete: ['.ad'] }] }));
  const first = await shell.stillpage('save http://news.test/login --profile me --rules rules.json -o -');
  expect(first.stdout).toContain('Welcome');
  expect(first.stdout).not.toContain('Buy now');
  const second = await shell.stillpage('save http://news.test/account --profile me -o -');
  expect(second.stdout).toMatch(/Of user=ada.*Buy now/s);
  expect(server.requestsFor('http://news.test/login')).toHaveLength(1);

  const profile = path.join(shell.folder, 'me');
  fs.mkdirSync(path.join(profile, 'downloads'));
  const extension = await launchExtension(server, profile);
  try {
    const library = await extension.open('/options/index.html#library');
    await expect(library.locator('main')).toContainText(/Of user=ada.*Welcome/s);
    const meanwhile = await shell.stillpage('save http://news.test/one --profile me');
    expect(meanwhile).toMatchObject({ status: 1, stderr: expect.stringContaining('The profile me is in use.') });
  } finally {
    await extension.context.close();
  }
});

test("a profile's library is listed, searched and exported, and its queue is left waiting", async ({
  shell,
  server,
  extension,
}) => {
  server.serve({ 'http://silent.test/': () => {}, 'http://news.test/three': page('Three', 'A heron.') });
  const queue = await extension.open(QUEUE);
  await paste(queue, ['http://silent.test/']);
  await expect(summaryOf(queue)).toHaveText(/1 waiting/);
  await extension.context.close();
  const run = async (args: string) =>
    JSON.parse((await shell.stillpage(`${args} --profile ${extension.profile} --json`)).stdout);
  const [one, two] = await run('save http://news.test/one http://news.test/two -o saved/');
  const [, three] = await run('save http://news.test/one http://news.test/three --article -o saved/');

  const pages = await run('library');
  expect(pages.map(({ title }) => title)).toEqual(['Three', 'One', 'Two']);
  expect(pages[1]).toMatchObject({
    id: 1,
    url: 'http://news.test/one',
    tags: [],
    added: pages[1].versions[0].savedAt,
    versions: [{ mode: 'page' }, { mode: 'article' }],
  });
  expect((await shell.stillpage(`library hero --profile ${extension.profile}`)).stdout).toMatch(
    /^3\t[\d-]+\tThree\thttp:\/\/news.test\/three\t\n$/,
  );

  const asked = server.requests.filter(({ url }) => url.includes('news.test')).length;
  const exported = await run('export -o out');
  expect(exported).toMatchObject([three, one, two].map(({ path: _, ...answer }) => answer));
  expect(exported.map(({ path: file }) => shell.read(file))).toEqual(
    [three, one, two].map(({ path: file }) => shell.read(file)),
  );
  expect(await run('export one --format epub -o books/')).toMatchObject([
    { path: expect.stringMatching(/One\.epub$/) },
  ]);
  expect(server.requests.filter(({ url }) => url.includes('news.test'))).toHaveLength(asked);

  server.serve({ 'http://silent.test/': page('Queued') });
  const reopened = await launchExtension(server, extension.profile);
  await expect(summaryOf(await reopened.open(QUEUE)))
    .toHaveText('1 of 1 saved')
    .finally(() => reopened.context.close());
});

test('a comic or a book that lacks a picture is incomplete, and a comic has no logo for a page', async ({
  shell,
  server,
}) => {
  server.serve({
    'http://comic.test/': page('Comic', '<header><img src=logo.png></header><img src=1.png><img src=2.png>'),
    'http://comic.test/logo.png': png(400, 300),
    'http://comic.test/1.png': png(400, 600),
    'http://comic.test/2.png': png(400, 600).fill(0, 24),
  });
  for (const file of ['comic.cbz', 'book.epub']) {
    const { status, stdout } = await shell.stillpage(`save http://comic.test/ --no-render --strict --json -o ${file}`);
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      [{ status: 'incomplete', problems: [{ url: 'http://comic.test/2.png' }] }],
    ]);
  }
  expect(Object.keys(unzipSync(fs.readFileSync(path.join(shell.folder, 'comic.cbz'))))).toEqual([
    '001.png',
    'ComicInfo.xml',
  ]);
});

test('Ctrl-C leaves the finished files, and no browser, profile or part of a file', async ({ shell, server }) => {
  server.serve({ 'http://news.test/slow': () => undefined });
  const running = shell.stillpage('save http://news.test/two http://news.test/slow http://news.test/one');
  await expect.poll(() => server.requestsFor('http://news.test/slow').length, { timeout: 60_000 }).toBe(1);
  running.child.kill('SIGINT');
  const { status, stdout, stderr } = await running;

  expect(status).toBe(130);
  expect(stderr).not.toContain('Not saved');
  expect(shell.files()).toEqual([stdout.trim()]);
  expect(fs.readdirSync(shell.temporary)).toEqual([]);
  expect(() => process.kill(shell.browsers()[0], 0)).toThrow('ESRCH');
});

test('extracts from the rendered page or from its markup', async ({ shell, server }) => {
  server.serve({
    'http://news.test/list': page(
      'List',
      `<a href="/ch/1">First</a><img src="thumb.png" data-full="full.png">
       <script>document.write('<a href="/ch/2" title="Second">2</' + 'a>')</script>`,
    ),
  });
  const extract = (args: string) => shell.stillpage(`extract http://news.test/list ${args}`);
  expect((await extract('--hits --contains /ch/')).stdout).toBe(
    'First\thttp://news.test/ch/1\nSecond\thttp://news.test/ch/2\n',
  );
  expect((await extract('--images --prefer data-full --no-render')).stdout).toBe('http://news.test/full.png\n');
  expect(JSON.parse((await extract('--links --no-render --json')).stdout)).toMatchObject({
    items: ['http://news.test/', 'http://news.test/ch/1'],
    seen: 2,
  });
  expect(await extract('--field css:h1 --no-render')).toMatchObject({ status: 0, stdout: 'List\n' });
  expect(await extract('--field css:h6 --no-render')).toMatchObject({ status: 1, stdout: '' });
});

test('what a page or a list says is printed as text, and never as a formula', async ({ shell, server }) => {
  const words = 'Red\x1b[31m\x07\x7f\x9b end';
  const chapters = [1, 2, 3].map((number) => `<li><a href="/chapter-${number}">=Chapter ${number} ${words}</a>`);
  server.serve({
    'http://news.test/odd': `<!doctype html><title>=1+2</title><h1>@${words}</h1><ol>${chapters.join('')}</ol>`,
  });
  shell.write('list.txt', `${words}\nhttp://news.test/odd`);
  async function printed(command: string) {
    const { status, stdout, stderr } = await shell.stillpage(command);
    expect(status).toBe(0);
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\t\n]|(^|\t)[=+@-]/mu);
    return { stdout, stderr };
  }

  const extract = 'extract http://news.test/odd --no-render';
  expect((await printed(`${extract} --hits`)).stdout).toMatch(/^'=Chapter 1 Red.* end\thttp:.*chapter-1\n/);
  expect((await printed(`${extract} --field css:h1`)).stdout).toMatch(/^'@Red.* end\n$/);
  expect(JSON.parse((await printed(`${extract} --hits --json`)).stdout).items[0].title).toBe(`=Chapter 1 ${words}`);
  expect((await printed('series http://news.test/odd --dry-run')).stdout).toMatch(/Chapter 1 Red.*\thttp:/);
  const saved = await printed('save --list list.txt --no-render --profile profile -o odd.html');
  expect(saved.stderr).toContain('no web address in "Red');
  expect(shell.read('odd.html')).toContain('<title>=1+2</title>');
  expect((await printed('library --profile profile')).stdout).toContain("\t'=1+2\thttp://news.test/odd");
  expect((await printed('import odd.html --profile profile')).stdout).toContain("\t'=1+2\t");
});

test('an address that starts a download is no page', async ({ shell, server }) => {
  server.serve({
    'http://news.test/file': (_, response) =>
      response.writeHead(200, { 'content-type': 'text/html', 'content-disposition': 'attachment' }).end(page('File')),
  });
  const { status, stdout } = await shell.stillpage('save http://news.test/file --json');
  expect({ status, results: JSON.parse(stdout) }).toMatchObject({ status: 1, results: [{ reason: 'wrong-type' }] });
  expect(shell.files()).toEqual([]);
});

test('bad usage is explained, with status 2 and no browser', async ({ shell }) => {
  shell.write('broken.json', '{"rules": [{"site": "news.test", "delte": ".ad"}]}');
  const url = 'http://news.test/one';
  shell.write('huge.txt', Buffer.alloc(21 * 1024 * 1024, 'a'));
  const mistakes = {
    'save --list huge.txt': 'huge.txt is over 20 MB',
    library: 'Give --profile DIR',
    'export --profile nowhere -o out/': 'There is no profile in nowhere',
    [`fetch ${url}`]: 'Start with save, series, extract, library, import, export or open, not "fetch"',
    save: 'Give the address of a page',
    'save ftp://news.test/': 'is not a web address',
    [`save ${url} --artcle`]: "Unknown option '--artcle'",
    [`save ${url} --format pdf`]: 'There is no format "pdf"',
    [`save ${url} http://news.test/two -o page.html`]: '2 pages cannot go into the one file page.html',
    [`save ${url} -o - --json`]: 'both want stdout',
    [`save ${url} -o broken.json/page.html`]: 'Cannot write to broken.json/page.html',
    'save --list nowhere.txt': 'Cannot read nowhere.txt: no such file',
    [`save ${url} --rules broken.json`]: 'delte',
    [`extract ${url} --links --images`]: 'Give one of',
  };
  for (const [args, message] of Object.entries(mistakes))
    expect(await shell.stillpage(args), args).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  expect(shell.browsers()).toEqual([]);
  expect(shell.files()).toEqual(['broken.json', 'huge.txt']);
});

test('the help and the manual name the same options', async ({ shell }) => {
  const { status, stdout } = await shell.stillpage('--help');
  expect(status).toBe(0);
  const options = new Set(stdout.match(/--(?!help|version)[a-z-]+/g));
  expect(options.size).toBeGreaterThan(10);
  for (const option of options) expect(shell.read(`${ROOT}/docs/cli.md`)).toContain(`\`${option}`);
});

test('says so when the browser named is not there', async ({ shell }) => {
  const { status, stderr } = await shell.stillpage('save http://news.test/one', {
    env: { CHROMIUM: '/nowhere/chromium' },
  });
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringContaining('CHROMIUM is set to /nowhere/chromium'),
  });
});
