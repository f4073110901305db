import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { SVG, SVG_TYPE } from '../archive/namespaces.ts';
import { SAMPLE_SVG, sampleArchive } from '../testing/sample-archive.ts';
import { writeFormat } from './writers.ts';

const ACTIVE_DRAWING = `<svg xmlns="${SVG}" width="40" height="40" onload="leak()">
  <style>@import "/leak";</style><image href="/leak"/><circle r="20"/></svg>`;

/** The files of an export, from an archive that holds its one picture uncleaned, as an old copy in the library may. */
async function exported(format, body) {
  const archive = await sampleArchive('<title>Chart</title><p>Text<img src="a.svg">', { '/a.svg': SAMPLE_SVG });
  for (const asset of archive.assets.values()) asset.body = body;
  const files = unzipSync(await (await writeFormat(format, archive)).file.bytes());
  return Object.entries(files).map(([path, bytes]) => ({ path, text: new TextDecoder().decode(bytes) }));
}

test.each([
  ['zip', 'svg'],
  ['md', 'svg'],
  ['epub', 'png'],
])('a drawing in an export as %s is a file that runs and loads nothing', async (format, extension) => {
  const files = await exported(format, new Blob([ACTIVE_DRAWING], { type: SVG_TYPE }));
  expect(files.map(({ path }) => path.split('.').at(-1))).toContain(extension);
  expect(files.filter(({ text }) => text.includes('leak'))).toEqual([]);
});

test('a page that calls itself a picture gets no name under which it would open', async () => {
  const files = await exported('zip', new Blob(['<script>leak()</script>'], { type: 'text/html' }));
  expect(files.map(({ path }) => path)).toEqual(['index.html', 'assets/1-a.bin']);
});
