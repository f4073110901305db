import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'playwright/test';

const BUILD = path.resolve(import.meta.dirname, '../dist/chrome');

function scriptsWith(text: string) {
  return fs
    .readdirSync(BUILD, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.m?js$/.test(file) && fs.readFileSync(path.join(BUILD, file), 'utf8').includes(text))
    .map((file) => file.replaceAll(path.sep, '/'))
    .sort();
}

test('the extension holds the public-suffix list once', () => {
  for (const name of ['blogspot', 'cloudfront']) expect(scriptsWith(name)).toEqual(['content/public-suffixes.js']);
});

test('a script that reads the list imports it, or is one that the popup injects after it', () => {
  const importing = scriptsWith('import"/content/public-suffixes.js"');
  const others = scriptsWith('globalThis.publicSuffixes').filter((file) => !importing.includes(file));
  expect(others).toEqual(['content/links.js', 'content/picker.js']);
});
