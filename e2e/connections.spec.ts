import { test } from './support/command-line.ts';
import { expect } from './support/fixtures.ts';
import { press } from './support/library.ts';
import { pageAbout, paste, QUEUE, recordsOf, rowOf, savedFiles, tasksOf } from './support/queue.ts';
import { BROKEN_HOSTS, type Server } from './support/server.ts';

const { unknown, untrusted, httpOnly } = BROKEN_HOSTS;

function serveSites(server: Server) {
  server.serve({
    [`http://${httpOnly}/a`]: pageAbout('Plain'),
    [`http://${httpOnly}/b`]: pageAbout('Not asked for'),
    [`http://${untrusted}/a`]: pageAbout('Not asked for'),
    'https://both.test/a': pageAbout('Secure'),
    'http://both.test/a': pageAbout('Not asked for'),
  });
}

const hostsAskedInClear = ({ requests }: Server) =>
  new Set(requests.map(({ url }) => /^http:\/\/(.*\.test)\//.exec(url)?.[1]).filter(Boolean));

test('the queue names why a site gives no answer, and tries http only where no scheme was typed', async ({
  server,
  extension,
}) => {
  serveSites(server);
  const queue = await extension.open(QUEUE);
  await paste(queue, [`${unknown}/a`, `${untrusted}/a`, `${httpOnly}/a`, `https://${httpOnly}/b`, 'both.test/a']);
  await expect(rowOf(queue, unknown)).toContainText('No server of this name');
  await expect(rowOf(queue, untrusted)).toContainText('certificate is not valid');
  await expect(rowOf(queue, `${httpOnly}/b`)).toContainText('could not be reached');
  const titles = () => savedFiles(extension).map((html) => /<title>(.*?)</.exec(html)[1]);
  await expect.poll(() => titles().sort()).toEqual(['Plain', 'Secure']);
  expect((await tasksOf(queue, 'save'))[1]).toMatchObject({ status: 'failed', attempts: 1 });
  expect(hostsAskedInClear(server)).toEqual(new Set([httpOnly]));

  await queue.getByRole('link', { name: 'Automatic' }).click();
  await queue.locator('.add-watch input').fill(`${httpOnly}/a`);
  await press(queue, 'Watch');
  await expect.poll(() => recordsOf(queue, 'watches')).toMatchObject([{ url: `http://${httpOnly}/a` }]);
});

test('the command line does the same in a tab, but sends no given header in clear', async ({ server, shell }) => {
  serveSites(server);
  const refused = await shell.stillpage(`save ${httpOnly}/a --header X-Key:secret`);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('could not be reached') });
  expect(hostsAskedInClear(server)).toEqual(new Set());

  const { stdout } = await shell.stillpage(`save ${unknown}/a ${untrusted}/a ${httpOnly}/a --json`);
  expect(JSON.parse(stdout)).toMatchObject([
    { message: expect.stringContaining('No server of this name') },
    { message: expect.stringContaining('certificate is not valid') },
    { status: 'saved', title: 'Plain' },
  ]);
});
