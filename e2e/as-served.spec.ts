// Nothing cleans the bytes "as served", so the library keeps them only of a page that anyone would have been given.
import type { Page } from 'playwright';
import { test } from './support/command-line.ts';
import { readZip } from './support/containers.ts';
import { launchExtension } from './support/extension.ts';
import { launchFirefox } from './support/firefox.ts';
import { expect } from './support/fixtures.ts';
import { actOn, libraryOf, press } from './support/library.ts';
import { downloaded } from './support/marks.ts';
import { answer, LIBRARY, pageAbout, recordsOf, savedFiles, WHOLE_PAGE } from './support/queue.ts';
import type { Handler } from './support/server.ts';

// With enough text not to be taken for an empty shell, which would be shown in a tab.
const account = (title: string) =>
  pageAbout(title, 'The tide went out early that morning. '.repeat(30)) +
  `<meta name=csrf-token content=${title}-in-tag><input type=hidden value=${title}-in-field>
  <script>const key = '${title}-in-script'</script>`;

const onlyWith =
  (header: string, title: string, otherwise: Handler): Handler =>
  (request, response) =>
    (request.headers[header] ? answer(200, {}, account(title)) : otherwise)(request, response);

const signIn = answer(200, {}, pageAbout('Sign in'));

test.beforeEach(({ server }) =>
  server.serve({
    'http://open.test/': account('Open'),
    'http://short.test/': answer(302, { location: 'http://open.test/moved' }),
    'http://open.test/moved': account('Moved'),
    'http://open.test/shared': account('Keyed'),
    'http://bank.test/login': answer(200, { 'set-cookie': 'id=1; HttpOnly' }, 'Welcome'),
    'http://bank.test/': onlyWith('cookie', 'Bank', signIn),
    'http://short.test/bank': answer(302, { location: 'http://bank.test/later' }),
    'http://bank.test/later': onlyWith('cookie', 'Later', signIn),
    'http://bank.test/out': answer(302, { location: 'http://open.test/ticket' }),
    'http://open.test/ticket': account('Ticket'),
    'http://door.test/': answer(302, { 'set-cookie': 'id=2', location: '/room' }),
    'http://door.test/room': onlyWith('cookie', 'Room', signIn),
    'http://office.test/': onlyWith('authorization', 'Office', answer(401, { 'www-authenticate': 'Basic realm=x' })),
    'http://api.test/': account('Api'),
  }),
);

/** By title: whether the library has the page's bytes as served. */
async function keptIn(page: Page) {
  const archives = await recordsOf(page, 'archives');
  return Object.fromEntries(archives.map(({ meta, original }) => [meta.title, original !== undefined]));
}

const KEPT = { Open: true, Moved: true, Keyed: false, Bank: false, Later: false, Ticket: false, Room: false };
const ADDRESSES = [
  'http://open.test/',
  'http://short.test/',
  'http://open.test/shared?key=1',
  'http://bank.test/',
  'http://short.test/bank',
  'http://bank.test/out',
  'http://door.test/',
];

test('a page that was asked for with a cookie or a password is saved, but not its bytes as served', async ({
  server,
  extension,
}) => {
  await extension.open('http://bank.test/login');
  await extension.open('http://ann:secret@office.test/');
  const library = await libraryOf(extension, [...ADDRESSES, 'http://office.test/']);
  expect(await keptIn(library)).toEqual({ ...KEPT, Office: false });
  expect(savedFiles(extension).join()).not.toMatch(/-in-(tag|field|script)/);
  // Neither a public page nor one of a site whose cookies are here costs a second request.
  for (const url of ['http://open.test/', 'http://bank.test/'])
    expect(server.requestsFor(url).filter(({ method }) => method === 'GET')).toHaveLength(1);

  const backup = Object.values(readZip(await downloaded(extension, () => press(library, 'Back up'))));
  const found = backup.flatMap((file) => String(file).match(/\w+(?=-in-(tag|field|script))/g) ?? []);
  expect([...new Set(found)].sort()).toEqual(['Moved', 'Open']);

  await actOn(library, 'Open', 'Download as…');
  await expect(library.getByLabel('As the server sent it')).toBeVisible();
  await press(library, 'Cancel');
  await actOn(library, 'Bank', 'Download as…');
  await downloaded(extension, async () => {
    await library.getByRole('radio', { name: /Markdown/ }).check();
    await expect(library.getByLabel('As the server sent it')).toBeHidden();
    await press(library.getByRole('dialog'), 'Download');
  });
});

test('Firefox keeps them for the same pages', async ({ server }) => {
  const firefox = await launchFirefox(server);
  try {
    await firefox.open('http://bank.test/login');
    await firefox.call(
      'queue',
      'add',
      ADDRESSES.map((url) => ({ url, ...WHOLE_PAGE })),
    );
    await expect.poll(() => keptIn(firefox.welcome as unknown as Page), { timeout: 60_000 }).toEqual(KEPT);
  } finally {
    await firefox.close();
  }
});

test('the command line keeps none of a page that it sent a cookie or a header for', async ({
  server,
  extension,
  shell,
}) => {
  await extension.context.close();
  shell.write('cookies.txt', 'bank.test\tFALSE\t/\tFALSE\t0\tid\t1\n');
  const save = ['save', '--no-render', '--profile', extension.profile, '--cookies', 'cookies.txt'];
  await shell.stillpage([...save, 'http://open.test/', 'http://bank.test/']);
  await shell.stillpage([...save, 'http://api.test/', '--header', 'Accept-Language: cy']);

  const reopened = await launchExtension(server, extension.profile);
  try {
    expect(await keptIn(await reopened.open(LIBRARY))).toEqual({ Open: true, Bank: false, Api: false });
  } finally {
    await reopened.context.close();
  }
});
