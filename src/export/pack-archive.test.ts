import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tokenMaker } from '../archive/asset-tokens.ts';
import { sha256 } from '../model/archive/checksum.ts';
import { withProvenance, writeHtml } from './html.ts';
import { packArchive, unpackArchive } from './pack-archive.ts';
import { contentOfFile, fileOf } from './packed-file.ts';

const META = { url: 'https://example.org/é', title: 'T', savedAt: '2026-03-01T10:00:00.000Z', encoding: 'UTF-8' };
const pack = (archive) => packArchive({ ...archive, html: withProvenance(archive) });
const archiveOf = (body, assets = []) => ({
  html: `<!doctype html><html><head><meta charset="utf-8"></head><body>${body}`,
  assets: new Map(assets),
  meta: META,
  problems: [],
});

const bodies = fc.oneof(
  fc.uint8Array().map((bytes) => new Blob([bytes], { type: 'image/png' })),
  fc.string({ unit: 'binary' }).map((text) => new Blob([text], { type: 'image/svg+xml' })),
  fc.constant(new Blob([`\uFEFF<svg>${'a'.repeat(99)}</svg>`], { type: 'image/svg+xml' })),
);
const archives = fc
  .tuple(fc.array(fc.tuple(fc.string({ unit: 'binary' }), bodies, fc.nat(2))), fc.nat(30))
  .map(([parts, lost]) => {
    const nextToken = tokenMaker();
    const assets = parts.map(([, body]) => [nextToken(), { url: '', body }]);
    const body = parts.map(([text, , again], place) => text + assets[place][0].repeat(again + 1)).join('');
    const problems = Array(lost).fill({ subject: 'image', reason: 'timeout', weight: 'lost', url: META.url });
    return { ...archiveOf(body, assets), problems };
  });

test('a packed archive gives the same file, and that file gives its content back', () =>
  fc.assert(
    fc.asyncProperty(archives, async (archive) => {
      const [packed, expected] = [await pack(archive), await sha256(await writeHtml(archive))];
      const { file, lengths } = await fileOf(packed);
      expect(await sha256(file)).toBe(expected);
      expect(await sha256(await writeHtml(await unpackArchive(packed)))).toBe(expected);
      const content = contentOfFile(await file.bytes(), lengths, packed.record);
      expect(new Set(await Promise.all(content.values().map(sha256)))).toEqual(new Set(packed.content.keys()));
    }),
    { seed: 12, numRuns: 40 },
  ));

test('the text has a paragraph on each line, with that of frames and components', async () => {
  const body = `<h1>A <b>ti</b>tle</h1><p>One\nline<br>more<table><tr><td>a<td>b</table><style>p{}</style>
    <p><ruby>図<rt>と</rt>書<rt>しょ</rt></ruby>館<div><template shadowrootmode=open>Inside</template></div>
    <template>Unused</template><img name=firstChild><form><input name=getAttribute></form><iframe srcdoc="<p>Framed"></iframe>`;
  const { text } = (await pack(archiveOf(body))).details;
  expect(text.split('\n')).toEqual(['A title', 'One line more', 'a b', '図書館', 'Inside', 'Framed']);
});
