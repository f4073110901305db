import { expect, test } from 'vitest';
import { sha256 } from '../../../model/archive/checksum.ts';
import { splitCopy } from './split-copy.ts';

test('an old text keeps its words, and gains those that it had misread', async () => {
  const file = new Blob(['<!doctype html><p>A library<p><ruby>図<rt>と</rt>書<rt>しょ</rt></ruby>']);
  const markup = await sha256(file);
  const meta = { url: 'https://example.org/', title: '', savedAt: '2026-03-01T10:00:00.000Z', encoding: 'UTF-8' };
  const { details } = await splitCopy({
    record: { meta, markup, assets: [], insertions: [] },
    details: { text: 'A library 図 と 書 しょ', problems: [] },
    content: new Map([[markup, file]]),
  });
  expect(details.text.split('\n')).toEqual(['A library', '図 と 書 しょ', '図書']);
});
