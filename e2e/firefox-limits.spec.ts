import { expect, test } from 'playwright/test';
import { launchFirefox } from './support/firefox.ts';
import { pageAbout, tasksOf, WHOLE_PAGE } from './support/queue.ts';
import { BROKEN_HOSTS, type Server, startServer } from './support/server.ts';

const PREFERENCES = {
  // With this rule the resolver knows no name that ends in .onion.
  'network.dns.blockDotOnion': true,
  // In kilobytes, for all sites together. One site then gets 10 MB.
  'dom.quotaManager.temporaryStorage.fixedLimit': 40_000,
};

let server: Server;
let firefox: Awaited<ReturnType<typeof launchFirefox>>;

test.beforeAll(async () => {
  server = await startServer();
  firefox = await launchFirefox(server, PREFERENCES);
});

test.afterAll(async () => {
  await firefox?.close();
  server.close();
});

test('Firefox names why a site gives no answer, and tries http where no scheme was typed', async () => {
  const { untrusted, httpOnly } = BROKEN_HOSTS;
  server.serve({ [`http://${httpOnly}/a`]: pageAbout('Plain'), [`http://${untrusted}/a`]: pageAbout('Not asked for') });
  const urls = ['unknown.onion', untrusted, httpOnly].map((host) => `https://${host}/a`);
  const requests = urls.map((url) => ({ url, isSchemeGuessed: true, ...WHOLE_PAGE }));
  await firefox.call('queue', 'add', requests);
  await expect
    .poll(() => tasksOf(firefox.welcome as any, 'save'))
    .toMatchObject([
      { failure: { code: 'unknown-host' } },
      { failure: { code: 'bad-certificate' } },
      { status: 'saved', title: 'Plain' },
    ]);
});

test('Firefox stores more than it allows one site', async () => {
  const write = () =>
    firefox.welcome.evaluate(async () => {
      const file = await (await navigator.storage.getDirectory()).getFileHandle('large', { create: true });
      await new Blob([new Uint8Array(15_000_000)]).stream().pipeTo(await file.createWritable());
      return (await file.getFile()).size;
    });
  await expect.poll(() => firefox.welcome.evaluate(() => navigator.storage.persisted())).toBe(true);
  expect(await write()).toBe(15_000_000);
});
