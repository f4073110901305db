import { serveArchive } from './support/archive-servers.ts';
import {
  addDestination,
  allDelivered,
  beginAdding,
  DESTINATIONS,
  destinationCard,
  editDestination,
  fill,
  prepareFolderDialog,
} from './support/destinations.ts';
import type { Extension } from './support/extension.ts';
import { filesBelow, SECRET, test } from './support/file-servers.ts';
import { expect } from './support/fixtures.ts';
import { press } from './support/library.ts';
import { answer, pageAbout, recordsOf, tasksOf } from './support/queue.ts';
import { BROKEN_HOSTS } from './support/server.ts';

const NEWS = 'http://news.test/';
const savePage = async (extension: Extension, url: string) => extension.save(await extension.open(url));

test('a file waits out a maintenance page, and a pause that is given as a date', async ({
  server,
  extension,
  startFileServer,
}) => {
  const remote = await startFileServer('WebDAV');
  server.serve({ [NEWS]: pageAbout('News') });
  const page = await extension.open(DESTINATIONS);
  await addDestination(page, 'WebDAV', remote.fields);
  const waiting = async () => (await tasksOf(extension.worker, 'deliver'))[0];

  server.serveHost('dav.test', answer(200, {}, pageAbout('Back soon')));
  const { html } = await savePage(extension, NEWS);
  await expect(destinationCard(page, 'WebDAV')).toContainText('not this kind of server');

  // Going online sets off an attempt at every file but those that were refused for good.
  const until = new Date(Date.now() + 600_000).toUTCString();
  server.serveHost('dav.test', answer(503, { 'retry-after': until }));
  await extension.worker.evaluate(() => dispatchEvent(new Event('online')));
  await expect.poll(async () => (await waiting()).failure?.httpStatus).toBe(503);
  expect((await recordsOf(extension.worker, 'pauses'))[0].until).toBeGreaterThanOrEqual(Date.parse(until));

  server.serveHost('dav.test', remote.forward);
  await page.bringToFront();
  await press(destinationCard(page, 'WebDAV'), 'Try now');
  await allDelivered(extension);
  expect(Object.values(await remote.files())).toEqual([html]);
});

test('a move that fails leaves no temporary file, and one whose answer is lost no second file', async ({
  server,
  extension,
  startFileServer,
}) => {
  const remote = await startFileServer('WebDAV');
  server.serve({ [NEWS]: pageAbout('News') });
  const page = await extension.open(DESTINATIONS);
  await addDestination(page, 'WebDAV', remote.fields);
  const card = destinationCard(page, 'WebDAV');

  server.serveHost('dav.test', (request, response) =>
    (request.method === 'MOVE' ? answer(507, { 'retry-after': 600 }) : remote.forward)(request, response),
  );
  const { html } = await savePage(extension, NEWS);
  await expect(card).toContainText('no room');
  expect(await remote.files()).toEqual({});

  server.serveHost('dav.test', (request, response) => {
    if (request.method === 'MOVE') void remote.holdUpload('stored').then(() => response.writeHead(502).end());
    remote.forward(request, response);
  });
  await page.bringToFront();
  await press(card, 'Try now');
  await expect(card).toContainText('busy or has a fault');
  await allDelivered(extension);
  expect(Object.values(await remote.files())).toEqual([html]);
});

test('S3 takes pages into a bucket with Object Lock, by the bucket’s own host and by one that looks like it', async ({
  server,
  extension,
  startFileServer,
}) => {
  const remote = await startFileServer('S3');
  const rule = '<Rule><DefaultRetention><Mode>GOVERNANCE</Mode><Days>1</Days></DefaultRetention></Rule>';
  const body = `<ObjectLockConfiguration><ObjectLockEnabled>Enabled</ObjectLockEnabled>${rule}</ObjectLockConfiguration>`;
  await remote.ask('', { method: 'DELETE' });
  await remote.ask('', { method: 'PUT', headers: { 'x-amz-bucket-object-lock-enabled': 'true' } });
  expect((await remote.ask('?object-lock', { method: 'PUT', body })).status).toBe(200);
  // AWS insists on a checksum for such a bucket. What has one goes on to MinIO.
  server.serveHost('archive.nyc3.spaces.test', (request, response) => {
    const isRefused = request.method === 'PUT' && !request.headers['x-amz-checksum-sha256'];
    (isRefused ? answer(400, {}, '<Error><Code>InvalidRequest</Code></Error>') : remote.forward)(request, response);
  });
  server.serve({ [`${NEWS}1`]: pageAbout('One'), [`${NEWS}2`]: pageAbout('Two') });

  const page = await extension.open(DESTINATIONS);
  await addDestination(page, 'S3', { ...remote.fields, Address: 'archive.nyc3.spaces.test', 'File name': '{title}' });
  const one = await savePage(extension, `${NEWS}1`);
  await allDelivered(extension);
  await page.bringToFront();
  await editDestination(page, 'S3', { ...remote.fields, Address: 'archive.home.test' }, 'It works.');
  const two = await savePage(extension, `${NEWS}2`);
  await allDelivered(extension);
  expect(await remote.files()).toEqual({ 'One.html': one.html, 'Two.html': two.html });
});

test('a test tells another region from a redirect, and a bad certificate from an unknown host', async ({
  server,
  extension,
}) => {
  // AWS gives no Location.
  const moved = '<Error><Code>PermanentRedirect</Code></Error>';
  server.serveHost('aws.test', answer(301, { 'x-amz-bucket-region': 'eu-west-1' }, moved));
  server.serveHost('moved.test', answer(301, { location: 'https://aws.test/' }));
  const fields = { Bucket: 'pages', 'Access key ID': 'ann', 'Secret access key': SECRET };
  const page = await extension.open(DESTINATIONS);
  await addDestination(page, 'S3', { Address: 'aws.test', ...fields }, 'in another region');
  await editDestination(page, 'S3', { Address: 'moved.test', ...fields }, 'leads on to another');
  await editDestination(page, 'S3', { Address: BROKEN_HOSTS.untrusted, ...fields }, 'certificate is not valid');
  await editDestination(page, 'S3', { Address: BROKEN_HOSTS.unknown, ...fields }, 'No server of this name');
});

test('Readeck takes the copy of a page whose address has a fragment', async ({ server, extension }) => {
  const { uploads } = serveArchive(server, 'Readeck', SECRET);
  server.serve({ [NEWS]: pageAbout('News') });
  await addDestination(await extension.open(DESTINATIONS), 'Readeck', { Address: 'readeck.test', 'API token': SECRET });
  const { html } = await savePage(extension, `${NEWS}#/inbox/1`);
  await allDelivered(extension);
  expect(uploads).toMatchObject([{ url: NEWS, html }]);
});

test('a folder takes titles with joiners, and knows the files for its own', async ({ server, extension, scratch }) => {
  server.serve({ [`${NEWS}1`]: pageAbout('می\u200cروم'), [`${NEWS}2`]: pageAbout('👩\u200d💻 Work') });
  const page = await extension.open(DESTINATIONS);
  await prepareFolderDialog(extension, page, scratch);
  await beginAdding(page, 'Folder');
  await press(page, 'Choose a folder…');
  await fill(page, { Name: 'Shared', 'File name': '{title}/{title}' });
  await press(page, 'Save and test');
  await expect(destinationCard(page, 'Shared')).toContainText('It works.');
  const [one, two] = [await savePage(extension, `${NEWS}1`), await savePage(extension, `${NEWS}2`)];
  await allDelivered(extension);
  const files = { 'می\u202fروم/می\u202fروم.html': one.html, '👩💻 Work/👩💻 Work.html': two.html };
  expect(filesBelow(scratch)).toEqual(files);
  const known = await recordsOf(page, 'knownFiles');
  expect(known.map(({ name }) => name)).toEqual(Object.keys(files));
});
