import fs from 'node:fs';
import path from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import type { Page } from 'playwright';
import { WIDTHS } from './complete-pages/lesson.ts';
import { seriousFindings } from './support/accessibility.ts';
import { test } from './support/command-line.ts';
import { readZip } from './support/containers.ts';
import { expect } from './support/fixtures.ts';
import { actOn, erase, importInto, libraryOf, press, titles } from './support/library.ts';
import { downloaded } from './support/marks.ts';
import { pdfOf } from './support/pdf.ts';
import { png } from './support/pictures.ts';
import { answer, LIBRARY, pageAbout, recordsOf, savedFiles } from './support/queue.ts';
import { releasedFiles } from './support/released.ts';

const POCKET = `title,url,time_added,tags,status
Heron,http://birds.test/heron,1700000000,grey|tall,unread
Dodo,http://birds.test/dodo,1600000000,,archive
A script,javascript:go(),1600000000,,unread
`;
const STYLE = 'h1 { color: rgb(0, 128, 0) }';
const pageWith = (title: string, folder: string) =>
  `<title>${title}</title><link rel=stylesheet href="${folder}/look.css"><h1>${title}</h1><img src="${folder}/bird.png">`;

test('the command lists bookmarks, fetches them, keeps a dead one, and adds nothing twice', async ({
  server,
  shell,
}) => {
  server.serve({ 'http://birds.test/heron': pageAbout('The grey heron') });
  shell.write('pocket.csv', POCKET);
  const first = await shell.stillpage('import pocket.csv --profile profile --json');
  expect(JSON.parse(first.stdout)).toMatchObject([
    { status: 'added', copy: { status: 'saved' } },
    { status: 'added', copy: { status: 'failed', reason: 'not-found' } },
    { status: 'refused', reason: 'not-web' },
  ]);
  expect(first.status).toBe(0);

  shell.write('list.txt', 'Eggs and milk');
  const second = await shell.stillpage('import pocket.csv list.txt --profile profile --no-fetch');
  expect(second).toMatchObject({ status: 1, stderr: '0 added, 2 already there, 2 refused.\n' });
  expect(JSON.parse((await shell.stillpage('library --profile profile --json')).stdout)).toMatchObject([
    { title: 'Heron', tags: ['grey', 'tall'], added: '2023-11-14T22:13:20.000Z', saved: true },
    { title: 'Dodo', added: '2020-09-13T12:26:40.000Z', saved: false },
  ]);
});

test('a folder of saved pages keeps its looks, and exported bookmarks come back as known', async ({
  server,
  extension,
}, { outputDir }) => {
  server.serve({
    'http://birds.test/egret': pageWith('Egret', '/files'),
    'http://birds.test/files/look.css': STYLE,
    'http://birds.test/files/bird.png': png(40, 30),
  });
  const tab = await extension.open('http://birds.test/egret');
  const { data: mhtml } = await (await extension.context.newCDPSession(tab)).send('Page.captureSnapshot');
  const stork = `<html data-scrapbook-source="http://birds.test/stork">${pageWith('Stork', '.')}`;
  const files = {
    'egret.mhtml': mhtml,
    'stork.htz': zipSync({ 'index.html': strToU8(stork), 'look.css': strToU8(STYLE), 'bird.png': png(40, 30) }),
    'Crane.html': `<!-- saved from url=(0023)http://birds.test/crane -->${pageWith('Crane', './Crane_files')}`,
    'Crane_files/look.css': STYLE,
    'Crane_files/bird.png': png(40, 30),
    'Crane_files/script.js': 'go()',
    'pocket.csv': POCKET,
  };
  fs.mkdirSync(path.join(outputDir, 'Crane_files'), { recursive: true });
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(outputDir, name), content);
  server.requests.length = 0;

  const library = await extension.open(LIBRARY);
  await press(library, 'Import…');
  await library.getByLabel('Also save a copy').uncheck();
  expect(await seriousFindings(library)).toEqual([]);
  await library.locator('input[webkitdirectory]').setInputFiles(outputDir);
  const report = library.locator('.transfer-outcome');
  await expect(report.getByRole('alert')).toHaveText('Added 5 pages. 1 was refused.');
  await expect(report.getByRole('group', { name: 'Refused' })).toContainText('A script');
  expect(await seriousFindings(library)).toEqual([]);
  for (const title of ['Egret', 'Stork', 'Crane']) {
    await library.getByRole('link', { name: title, exact: true }).click();
    const copy = library.frameLocator('iframe');
    await expect(copy.getByRole('heading', { name: title })).toHaveCSS('color', 'rgb(0, 128, 0)');
    await expect(copy.locator('img')).toHaveJSProperty('naturalWidth', 40);
    await library.goBack();
  }
  expect(server.requests.filter(({ url }) => url.includes('birds.test') && !url.includes('favicon'))).toEqual([]);

  await press(library, 'Export bookmarks');
  await expect(report).toContainText('A file with 5 bookmarks');
  const [exported] = savedFiles(extension);
  expect(exported).toContain('HREF="http://birds.test/heron" ADD_DATE="1700000000" TAGS="grey,tall">Heron<');
  await importInto(library, { 'bookmarks.html': exported, 'egret.mhtml': mhtml });
  await expect(report.getByRole('alert')).toHaveText('Nothing was added. 5 were here already.');
  await expect(titles(library)).toHaveCount(5);
});

const recorded = (name: string) => path.join(import.meta.dirname, name);

/** Imports files into a library that may show an earlier report, and gives the new one's summary. */
async function summaryAfter(library: Page, files: Record<string, string | Buffer>) {
  const report = library.locator('.transfer-outcome');
  if (await report.isVisible()) await press(report, 'Close');
  await importInto(library, files);
  return report.getByRole('alert').innerText();
}

for (const browser of ['chromium', 'firefox']) {
  test(`a complete page from ${browser} is whole once its folder has come`, async ({ extension }) => {
    const zip = recorded(`complete-pages/${browser}.zip`);
    const library = await extension.open(LIBRARY);
    const alone = { 'Learn C#.html': readZip(zip)['Learn C#.html'] };
    expect(await summaryAfter(library, alone)).toBe('Added 1 page.');
    await expect(library.locator('.transfer-outcome')).toContainText('The folder with its pictures and styles');
    expect(await summaryAfter(library, { 'both.zip': fs.readFileSync(zip) })).toBe('Added 1 save.');
    expect(await summaryAfter(library, alone)).toBe('Nothing was added. 1 was here already.');

    await library.getByRole('link', { name: 'Learn C#', exact: true }).click();
    const copy = library.frameLocator('iframe');
    await expect(copy.getByRole('heading')).toHaveCSS('color', 'rgb(0, 128, 0)');
    for (const [alt, width] of Object.entries(WIDTHS))
      await expect(copy.getByAltText(alt)).toHaveJSProperty('naturalWidth', width);
    await expect(copy.frameLocator('iframe').getByAltText('framed')).toHaveJSProperty('naturalWidth', WIDTHS.second);
  });
}

test('files without an address are pages of their own, and bookmarks keep their fragments', async ({ shell }) => {
  const receipt = (sum: number) =>
    `<title>Receipt</title><meta property="og:url" content="http://shop.test/"><p>${sum}`;
  const run = async (args: string) =>
    JSON.parse((await shell.stillpage(`import ${args} --profile profile --no-fetch --json`)).stdout);
  const zip = zipSync({ '2019/receipt.html': strToU8(receipt(5)), '2021/receipt.html': strToU8(receipt(7)) });
  shell.write('receipts.zip', Buffer.from(zip));
  shell.write('receipt.html', `${receipt(9)}<img src=logo.png>`);
  shell.write('paper.pdf', pdfOf(['Wading birds', 'Herons wait.']));
  shell.write('sheets.txt', 'http://sheets.test/edit#gid=0\nhttp://sheets.test/edit#gid=77');
  const first = await run('receipts.zip receipt.html paper.pdf sheets.txt');
  expect(first).toMatchObject(Array(6).fill({ status: 'added', newPage: true }));
  expect(first.find(({ file }) => file === 'receipt.html')).toMatchObject({
    reason: 'parts-missing',
    message: expect.stringMatching(/lacks some.*does not say where/),
  });

  shell.write('receipt.html', receipt(5));
  shell.write('tagged.csv', 'url,tags\nhttp://sheets.test/edit#gid=77,sums');
  expect(await run('receipt.html paper.pdf tagged.csv')).toMatchObject([
    { status: 'known' },
    { status: 'known' },
    { status: 'known', newPage: false, changes: ['tags'] },
  ]);
  const listed = JSON.parse((await shell.stillpage('library --profile profile --json')).stdout);
  expect(listed.map(({ title }) => title).sort()).toEqual(['', '', 'Receipt', 'Receipt', 'Receipt', 'Wading birds']);
});

test('the files of both releases come back with their problems and marks, and so do today’s', async ({ extension }) => {
  const library = await extension.open(LIBRARY);
  const second = readZip(recorded('released/files-2.zip'));
  const problemsOfLast = async () => (await recordsOf(library, 'details')).at(-1).problems;
  const bridge = async () => (await recordsOf(library, 'pages')).find(({ title }) => title === 'Bridge');
  const problems = [
    { subject: 'image', reason: 'not-found', weight: 'broken', url: 'http://gazette.test/gone.png', status: 404 },
    { subject: 'image', reason: 'refused', weight: 'lost', url: 'http://gazette.test/refused.png', status: 403 },
  ];

  expect(await summaryAfter(library, { 'marked.html': second['marked.html'] })).toBe('Added 1 page.');
  expect(await problemsOfLast()).toEqual(problems);
  expect((await recordsOf(library, 'details'))[0].text).not.toMatch(/clerk|Which day/);
  const { notes, highlights } = await bridge();
  expect(notes).toMatchObject([{ text: 'Ask the clerk.\n\nThen the mayor.' }]);
  expect(highlights).toMatchObject([
    { quote: { exact: 'will close in May' }, note: 'Which day?\nAsk <them>.' },
    { quote: { exact: 'A ferry takes its place' }, note: '' },
    { quote: { exact: 'The toll stays as it is' }, note: 'Not any more' },
  ]);
  expect(await summaryAfter(library, second)).toBe('Nothing was added. 1 was here already.');

  await actOn(library, 'Bridge', 'Download');
  const today = fs.readFileSync(await downloaded(extension, () => press(library.getByRole('dialog'), 'Download')));
  await erase(library, 'Bridge');
  expect(await summaryAfter(library, { 'plain.html': second['plain.html'] })).toBe('Added 1 page.');
  expect(await summaryAfter(library, { 'today.html': today })).toBe('Changed 1 page that was here.');
  expect(await bridge()).toMatchObject({ notes, highlights, versions: [{}] });

  const first = unzipSync(releasedFiles(1)['backup.zip'])['pages/tea.test/14 Gallery.html'];
  expect(await summaryAfter(library, { 'gallery.html': Buffer.from(first) })).toBe('Added 1 page.');
  expect(await problemsOfLast()).toMatchObject(Array(20).fill({ reason: 'not-found', weight: 'broken', status: 404 }));
});

test('our own file finds its page after a redirect, and adds no highlight twice', async ({ server, extension }) => {
  server.serve({
    'http://birds.test/short': answer(302, { location: '/heron' }),
    'http://birds.test/heron': pageAbout('Heron'),
  });
  const library = await libraryOf(extension, ['http://birds.test/short']);
  expect(await summaryAfter(library, { 'own.html': savedFiles(extension)[0] })).toBe(
    'Nothing was added. 1 was here already.',
  );

  // A service's highlight has no context, while one from the second release's file gets that of its page.
  const listed = [{ url: 'http://gazette.test/bridge', title: 'Bridge', highlights: [{ text: 'will close in May' }] }];
  await summaryAfter(library, { 'marks.json': JSON.stringify(listed) });
  const summary = await summaryAfter(library, readZip(recorded('released/files-2.zip')));
  expect(summary).toBe('Added 1 save. Changed 1 page that was here.');
  expect((await recordsOf(library, 'pages'))[1].highlights).toHaveLength(3);
});

test('a restore says what it changed, and tells pages from saves', async ({ extension, shell }) => {
  const library = await extension.open(LIBRARY);
  const backup = { 'backup.zip': releasedFiles(1)['backup.zip'] };
  expect(await summaryAfter(library, backup)).toMatch(/^Added 12 pages\. Added 15 saves\. Added \d series\./);
  async function bin(title: string) {
    await actOn(library, title, 'Delete');
    await expect(titles(library)).toHaveCount(11);
  }
  await bin('Gallery');
  expect(await summaryAfter(library, backup)).toBe('Put 1 page back from the bin. 11 were here already.');
  await expect(library.getByRole('group', { name: 'Changed' })).toContainText(/Gallery.*It was put back from the bin/);
  expect(await seriousFindings(library)).toEqual([]);

  await bin('Gallery');
  await extension.context.close();
  shell.write('backup.zip', backup['backup.zip']);
  const { stdout, stderr } = await shell.stillpage(`import backup.zip --profile ${extension.profile}`);
  expect(stdout).toMatch(/already there\t.*Gallery.*\tIt was put back from the bin\./);
  expect(stderr).toBe('0 added, 15 already there, 0 refused.\nPages put back from the bin: 1.\n');
});
