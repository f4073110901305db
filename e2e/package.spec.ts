import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { LOCALES, textsOf, untranslatedIn, wantedIn } from '../build/translations.ts';
import { ROOT, type Shell, test } from './support/command-line.ts';
import { copySource } from './support/copy-source.ts';
import { expect } from './support/fixtures.ts';

const PAGE = '<!doctype html><title>Harbour</title><link rel="stylesheet" href="look.css"><h1>Low tide</h1>';
const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];
const EXAMPLE = /```js\n(.*?)```/s.exec(fs.readFileSync(`${ROOT}/docs/api.md`, 'utf8'))[1];

// These install from the registry, which on a new machine takes a while.
test.describe.configure({ timeout: 300_000 });

test.beforeEach(({ server }) => {
  server.serve({ 'http://harbour.test/': PAGE, 'http://harbour.test/look.css': 'h1 { color: teal }' });
});

async function succeed(shell: Shell, program: string, args: string[], cwd?: string) {
  const { status, stdout, stderr } = await shell.start(program, args, { cwd });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

/** Packaging refuses a missing translation, which must fail no test. */
function fillTranslations(source: string) {
  const english = textsOf('en');
  for (const language of fs.readdirSync(LOCALES).filter((name) => name !== 'en')) {
    const [texts, wanted, folder] = [
      textsOf(language),
      wantedIn(language, english),
      path.join(source, LOCALES, language),
    ];
    for (const key of untranslatedIn(language, texts, english)) texts[key] = wanted[key];
    for (const file of fs.readdirSync(folder)) fs.rmSync(path.join(folder, file));
    fs.writeFileSync(path.join(folder, 'all.json'), JSON.stringify(texts));
  }
}

function expectCopy(shell: Shell) {
  expect(shell.read('page.html')).toMatch(/color: ?teal.*Low tide/s);
}

test('from a fresh clone: npm start saves a page, and npm pack gives a working package', async ({
  shell,
  server,
  extension,
}) => {
  const source = copySource(shell);
  await test.step('npm start', async () => {
    const args = ['--prefix', source, '--prefer-offline', '--silent', 'start', '--', 'http://harbour.test/', '-o', '-'];
    expect(await succeed(shell, 'npm', args)).toMatch(/^<!doctype html>.*Low tide/is);
  });

  await test.step('the command', async () => {
    const [{ filename }] = JSON.parse(await succeed(shell, 'npm', ['pack', '--json', '--ignore-scripts'], source));
    fs.renameSync(path.join(source, filename), path.join(shell.folder, filename));
    fs.rmSync(source, { recursive: true });
    shell.write('package.json', '{ "type": "module" }');
    await succeed(shell, 'npm', [...INSTALL, `./${filename}`]);
    expect(shell.files('node_modules').filter((name) => !name.startsWith('.'))).toEqual([
      'playwright-core',
      'stillpage',
    ]);
    await succeed(shell, 'node_modules/.bin/stillpage', ['save', 'http://harbour.test/', '-o', 'page.html']);
    expectCopy(shell);
  });

  await test.step('save from Node', async () => {
    shell.write(
      'save.js',
      `import { save } from 'stillpage/node';
      const saved = await save('http://harbour.test/', { output: 'node.html', header: ['A: 1', 'B: 2'], dark: false });
      console.log(JSON.stringify([saved, await save('http://harbour.test/', { viewport: 'wide' }).catch(String)]));`,
    );
    expect(JSON.parse(await succeed(shell, 'node', ['save.js']))).toEqual([
      expect.objectContaining({ status: 'saved', path: 'node.html', title: 'Harbour', checked: true }),
      'Error: --viewport takes a size such as 1280x800, not "wide".',
    ]);
    expect(server.requestsFor('http://harbour.test/').at(-1).headers).toMatchObject({ a: '1', b: '2' });
  });

  await test.step('the types', async () => {
    shell.write(
      'use.ts',
      `import { extractLinks, selfContainedHtml } from 'stillpage';
      import { save } from 'stillpage/node';
      export const status: string = (await save('', { timeout: 5 })).status;
      export const html: string = (await selfContainedHtml('', { url: '', download: fetch })).html;
      // @ts-expect-error -- links are strings
      export const links: number[] = extractLinks(document, '').items;`,
    );
    await succeed(shell, `${ROOT}/node_modules/.bin/tsc`, ['--noEmit', '--strict', '--module', 'nodenext', 'use.ts']);
  });

  await test.step('the names exported', async () => {
    const names = await succeed(shell, 'node', [
      '-e',
      'import("stillpage").then((all) => console.log(Object.keys(all).join(" ")))',
    ]);
    expect(names).toBe('extractField extractHits extractImages extractLinks resolveUrl selfContainedHtml\n');
  });

  await test.step('the example in the manual', async () => {
    server.serveFolder('app.test', shell.folder);
    shell.write('example.js', EXAMPLE);
    shell.write(
      'index.html',
      '<script type="importmap">{ "imports": { "stillpage": "/node_modules/stillpage/dist/api/index.js" } }</script>',
    );
    const app = await extension.open('http://app.test/');
    const { html, ...results } = await app.evaluate<any>('import("/example.js").then((all) => ({ ...all }))');
    expect(results).toEqual({
      problems: [
        {
          subject: 'image',
          reason: 'not-found',
          status: 404,
          weight: 'broken',
          url: 'https://example.com/notes/gone.png',
        },
      ],
      hits: [{ title: 'Monday', url: 'https://example.com/notes/monday' }],
      title: { status: 'found', value: 'Notes' },
    });
    expect(html).not.toMatch(/Buy now|<script/);
    shell.write('notes.html', html);
    const copy = await extension.openCopy(path.join(shell.folder, 'notes.html'));
    await expect(copy.page.locator('h1')).toHaveCSS('color', 'rgb(0, 128, 128)');
    expect(copy.requests).toEqual([]);
  });
});

test('installed globally from a git URL, the command saves a page', async ({ shell }) => {
  const source = copySource(shell);
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Source']])
    await succeed(shell, 'git', args, source);
  const install = [...INSTALL, '--global', '--prefix', path.join(shell.folder, 'global'), `git+file://${source}`];
  expect(await shell.start('npm', install)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('one more flag: --install-links'),
  });
  await succeed(shell, 'npm', [...install, '--install-links']);
  fs.rmSync(source, { recursive: true });
  await succeed(shell, 'global/bin/stillpage', ['save', 'http://harbour.test/', '-o', 'page.html']);
  expectCopy(shell);
});

test('the store packages hold their notices, and web-ext finds no error', async ({ shell }) => {
  const source = copySource(shell);
  fs.symlinkSync(`${ROOT}/node_modules`, `${source}/node_modules`);
  fillTranslations(source);
  const zips = (await succeed(shell, 'npm', ['run', 'package'], source))
    .match(/dist\/\S+\.zip/g)
    .map((zip) => path.join(source, zip));
  expect(zips).toEqual([expect.stringMatching(/chrome\.zip$/), expect.stringMatching(/firefox\.zip$/)]);
  for (const zip of zips) {
    const files = unzipSync(fs.readFileSync(zip));
    const manifest = JSON.parse(Buffer.from(files['manifest.json']).toString());
    for (const field of ['key', 'web_accessible_resources', 'content_scripts'])
      expect(manifest).not.toHaveProperty(field);
    for (const permission of [...manifest.permissions, ...manifest.host_permissions])
      expect(shell.read(`${ROOT}/docs/privacy.md`)).toContain(`\`${permission}\``);
    const notices = Buffer.from(files['THIRD-PARTY-NOTICES.txt']).toString();
    for (const name of ['dompurify', 'harfbuzzjs', 'woff-lib', 'turndown', 'webextension-polyfill'])
      expect(notices).toContain(`\n${name} `);
    expect(notices).toMatch(/\nHarfBuzz .*without written agreement.*\nPublic Suffix List \(MPL-2.0\)/s);
    expect(notices).not.toContain('playwright');
  }
  const lint = await succeed(shell, 'npx', [
    '--yes',
    '--prefer-offline',
    'web-ext@10.9.0',
    'lint',
    '--output',
    'json',
    '--source-dir',
    zips[1],
  ]);
  expect(JSON.parse(lint).errors).toEqual([]);
});
