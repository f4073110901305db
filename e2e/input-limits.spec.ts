import { strFromU8, unzipSync } from 'fflate';
import { type Shell, test } from './support/command-line.ts';
import { expect } from './support/fixtures.ts';
import { importInto, press } from './support/library.ts';
import { png } from './support/pictures.ts';
import { answer, LIBRARY, pageAbout, paste, QUEUE, rowOf } from './support/queue.ts';
import { releasedFiles } from './support/released.ts';
import { type Packed, stored, swollen, zipOf } from './support/zips.ts';

const PAGE = pageAbout('Heron');

const many = (count: number, file: Packed) =>
  Object.fromEntries(Array.from({ length: count }, (_, place) => [`${place}.txt`, file]));

/** What the command says of each item, by its file. */
async function imported(shell: Shell, files: Record<string, Buffer>) {
  for (const [name, content] of Object.entries(files)) shell.write(name, content);
  const { stdout } = await shell.stillpage([
    'import',
    ...Object.keys(files),
    '--profile',
    'me',
    '--no-fetch',
    '--json',
  ]);
  return JSON.parse(stdout) as { file: string; status: string; reason?: string; message?: string }[];
}

test('a ZIP past a limit is refused for its true cause', async ({ shell }) => {
  const items = await imported(shell, {
    'page.zip': zipOf({ 'page.html': swollen(PAGE, 900) }),
    'film.zip': zipOf({ 'film.mp4': swollen('', 900, '\0') }),
    'inner.zip': zipOf({ 'a.zip': swollen('PK\x03\x04', 900) }),
    'lying.zip': zipOf({ 'page.html': { ...swollen(PAGE, 900), bytes: 1000 } }),
    'many.zip': zipOf(many(65_536, stored('x'))),
    'many64.zip': zipOf(many(65_536, stored('x')), { isZip64: true }),
    'sum.zip': zipOf(many(102, swollen(PAGE, 99))),
    'deep.zip': zipOf({ 'b.zip': stored(zipOf({ 'c.zip': stored(zipOf({ 'page.html': stored(PAGE) })) })) }),
    'bzip2.zip': zipOf({ 'page.html': { ...stored(PAGE), method: 12 } }),
    'backup.zip': zipOf({ 'stillpage-backup.json': swollen('{}', 101) }),
  });
  const said = (reason: string, words: string) => ({
    status: 'refused',
    reason,
    message: expect.stringContaining(words),
  });
  expect(Object.fromEntries(items.map(({ file, ...item }) => [file, item]))).toEqual({
    'page.zip/page.html': said('too-large', 'The limit is 100 MB.'),
    'film.zip': said('unknown-kind', 'not a saved page'),
    'inner.zip/a.zip': said('inner-zip-too-large', 'inside another, and has over 100 MB'),
    'lying.zip/page.html': said('damaged', 'damaged'),
    'many.zip': said('zip-too-many-files', 'The limit is 65,535.'),
    'many64.zip': said('zip-too-many-files', 'The limit is 65,535.'),
    'sum.zip': said('zip-too-large', 'over 10,000 MB'),
    'deep.zip/b.zip/c.zip': said('zip-too-deep', 'inside two others'),
    'bzip2.zip': said('zip-method', 'compressed by a method'),
    'backup.zip/stillpage-backup.json': said('backup-index-too-large', 'index has over 100 MB'),
  });
});

test('a ZIP64 is imported, and a file past a limit costs only itself', async ({ shell }) => {
  const zip64 = zipOf({ 'first.html': stored(pageAbout('Egret')), 'heron.html': swollen(PAGE, 0) }, { isZip64: true });
  expect(strFromU8(unzipSync(zip64)['heron.html'])).toBe(PAGE);
  const beside = zipOf({ 'index.html': stored(pageAbout('Stork')), 'index.json': swollen('{}', 900) });
  expect(await imported(shell, { 'a.zip': zip64, 'b.zip': beside })).toMatchObject([
    { status: 'added', title: 'Egret' },
    { status: 'added', title: 'Heron' },
    { status: 'added', title: 'Stork' },
    { status: 'refused', file: 'b.zip/index.json', reason: 'too-large' },
  ]);
});

test('a version whose file in a backup is too large is refused as that, and the rest is restored', async ({
  shell,
}) => {
  const files = Object.entries(unzipSync(releasedFiles()['backup.zip']));
  const [large] = files.find(([path]) => path.startsWith('pages/'));
  const backup = Object.fromEntries(files.map(([path, content]) => [path, stored(Buffer.from(content))]));
  const items = await imported(shell, { 'backup.zip': zipOf({ ...backup, [large]: swollen(PAGE, 1001) }) });
  expect(items.filter(({ status }) => status !== 'added')).toMatchObject([
    { reason: 'backup-file-too-large', message: expect.stringContaining('over 1,000 MB') },
  ]);
  expect(items.length).toBeGreaterThan(10);
});

test('a ZIP of the most files shows its progress, and can be stopped', async ({ extension }) => {
  const library = await extension.open(LIBRARY);
  await press(library, 'Import…');
  await importInto(library, { 'many.zip': zipOf(many(65_535, stored('x'))) });
  await expect(library.getByText(/^Importing \d+\.txt: [\d,]+ of 65,535/)).toBeVisible();
  await press(library, 'Stop');
  await expect(library.getByText(/The import was stopped/)).toBeVisible();
});

test('a queued PDF past its limit is refused as that, whether or not it states its length', async ({
  server,
  extension,
}) => {
  const pdf = Buffer.alloc(201 * 2 ** 20, '%PDF-1.7\n');
  const type = { 'content-type': 'application/pdf' };
  server.serve({
    'http://papers.test/stated': answer(200, { ...type, 'content-length': pdf.length }, pdf),
    'http://papers.test/chunked': answer(200, type, pdf),
  });
  const queue = await extension.open(QUEUE);
  await paste(queue, ['http://papers.test/stated', 'http://papers.test/chunked']);
  for (const name of ['/stated', '/chunked'])
    await expect(rowOf(queue, name)).toContainText('This PDF has over 200 MB', { timeout: 45_000 });
});

test("a page's embedded picture does not count against the limit on its markup", async ({ shell }) => {
  const picture = Buffer.concat([png(40, 30), Buffer.alloc(16 * 2 ** 20)]).toString('base64');
  const page = `<meta charset=utf-8>${pageAbout('Héron')}<img src="data:image/png;base64,${picture}"><p>Après l’image`;
  const zip = zipOf({ 'picture.html': stored(page), 'text.html': swollen(PAGE, 21) });
  expect(await imported(shell, { 'a.zip': zip })).toMatchObject([
    { status: 'added', title: 'Héron' },
    { file: 'a.zip/text.html', reason: 'too-large' },
  ]);
  await shell.stillpage('export --profile me -o out/');
  const copy = shell.read(`out/${shell.files('out')[0]}`);
  expect(/<img [^>]*data:image\/.*Après l’image/s.test(copy)).toBe(true);
});
