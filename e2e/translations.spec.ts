import fs from 'node:fs';
import { ROOT, test } from './support/command-line.ts';
import { copySource } from './support/copy-source.ts';
import { launchExtension } from './support/extension.ts';
import { expect } from './support/fixtures.ts';

const addresses = (amount: number) => Array.from({ length: amount }, (_, n) => `http://news.test/${n}`).join('\n');

test('a missing translation is English in a build, and fails only the store packages', async ({ shell, server }) => {
  const cwd = copySource(shell);
  fs.symlinkSync(`${ROOT}/node_modules`, `${cwd}/node_modules`);
  const file = `${cwd}/_locales/ru/queue.json`;
  const { queueAddresses, queueAddAddresses_few, ...rest } = JSON.parse(fs.readFileSync(file, 'utf8'));
  fs.writeFileSync(file, JSON.stringify({ ...rest, queueAdd: 'Добавить $1' }));
  const named = expect.stringMatching(/_locales\/ru: .*queueAddresses, .*queueAddAddresses_few, .*queueAdd\b/);

  expect(await shell.start('npm', ['run', 'package'], { cwd })).toMatchObject({ status: 1, stderr: named });
  expect(await shell.start('npm', ['run', 'build'], { cwd })).toMatchObject({ status: 0, stderr: named });
  expect(fs.readdirSync(`${cwd}/dist`).filter((name) => name.endsWith('.zip'))).toEqual([]);

  // A test browser may have no language but American English, so Russian takes its place.
  fs.renameSync(`${cwd}/dist/chrome/_locales/ru`, `${cwd}/dist/chrome/_locales/en_US`);
  const env = { ...process.env, LANGUAGE: 'en_US' };
  const extension = await launchExtension(server, `${shell.home}/profile`, `${cwd}/dist/chrome`, env);
  const page = await extension.open('/options/index.html#queue');
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await expect(button('Add')).toBeVisible();
  // In Russian, 21 takes the form of 1.
  await page.getByLabel('Addresses to save').fill(addresses(21));
  await expect(button('Add 21 addresses')).toBeVisible();
  await page.getByLabel('Addresses to save').fill('http://news.test/\n'.repeat(22));
  await expect(button('Add 1 address')).toBeVisible();
  await expect(page.getByText(rest.queueDuplicates_one.replace('$1', '21'))).toBeVisible();
  await extension.context.close();
});
