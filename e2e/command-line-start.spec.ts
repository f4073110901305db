import fs from 'node:fs';
import path from 'node:path';
import { ROOT, type Shell, test } from './support/command-line.ts';
import { launchExtension } from './support/extension.ts';
import { expect } from './support/fixtures.ts';
import { LIBRARY, pageAbout } from './support/queue.ts';

const SITE = 'http://news.test/';

test("a command opens none of the tabs of a profile's last run", async ({ server, extension, shell }) => {
  server.serve({ [SITE]: pageAbout('News') });
  await extension.open(LIBRARY);
  await extension.open(SITE);
  await extension.context.close();
  // Such a tab would never finish loading.
  server.serve({ [SITE]: () => undefined });
  const listed = await shell.stillpage(['library', '--profile', extension.profile, '--json']);
  expect(listed).toMatchObject({ status: 0, stdout: '[]\n' });
  expect(server.requestsFor(SITE)).toHaveLength(1);
});

test('a command that finds a profile in use leaves its list of tabs alone', async ({ server, extension, shell }) => {
  await extension.context.close();
  const lists = path.join(extension.profile, 'Default/Sessions');
  const before = fs.readdirSync(lists);
  expect(before).not.toEqual([]);
  const running = await launchExtension(server, extension.profile);
  try {
    const { stderr } = await shell.stillpage(['library', '--profile', extension.profile]);
    expect(stderr).toContain('is in use.');
    expect(fs.readdirSync(lists)).toEqual(expect.arrayContaining(before));
  } finally {
    await running.context.close();
  }
});

/** Runs `stillpage library` from a copy of the build, whose worker runs this script before its own. */
function libraryWithWorker(shell: Shell, script: string) {
  for (const part of ['cli', 'chrome'])
    fs.cpSync(path.join(ROOT, 'dist', part), path.join(shell.folder, part), { recursive: true });
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(shell.folder, 'node_modules'));
  shell.write('package.json', '{ "type": "module" }');
  const worker = `chrome/${JSON.parse(shell.read('chrome/manifest.json')).background.service_worker}`;
  shell.write('chrome/first.js', script);
  shell.write(worker, `import './first.js';\n${shell.read(worker)}`);
  fs.mkdirSync(path.join(shell.folder, 'profile/Default'), { recursive: true });
  return shell.start(process.execPath, ['cli/stillpage.js', 'library', '--profile', 'profile']);
}

for (const [what, script, message] of [
  ['a worker that throws as it starts', 'throw new Error()', "The extension's worker did not start"],
  ['a worker that never gets through its script', 'for (;;);', "The extension's worker did not start"],
  [
    'a database that an earlier connection blocks',
    "indexedDB.open('stillpage', 1).onsuccess = ({ target }) => (globalThis.held = target.result)",
    "The library's database did not open",
  ],
  [
    'a worker that is stopped while it works',
    'setTimeout(() => (commandLine.find = () => new Promise(() => chrome.runtime.reload())))',
    "The extension's worker stopped",
  ],
]) {
  test(`a command ends with a message on ${what}`, async ({ shell }) => {
    test.slow();
    const { status, stdout, stderr } = await libraryWithWorker(shell, script);
    expect(stderr).toContain(`stillpage: ${message}`);
    expect([status, stdout]).toEqual([1, '']);
  });
}
