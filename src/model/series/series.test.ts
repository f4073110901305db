import { expect, test } from 'vitest';
import { mergeChapters } from './series.ts';

const listed = (url) => ({ url, title: url });
const written = (url) => ({ ...listed(url), written: { name: `${url}.html`, signature: url } });

test('new chapters take their place in the listing, and old ones keep their files', () => {
  expect(mergeChapters([written('a'), written('c')], ['a', 'b', 'c'].map(listed))).toEqual([
    written('a'),
    listed('b'),
    written('c'),
  ]);
});

test('a chapter that the site no longer lists stays where it was, if it was written', () => {
  const known = [written('a'), written('b'), written('c'), listed('failed'), written('d')];
  expect(mergeChapters(known, ['b', 'd', 'e'].map(listed)).map(({ url }) => url)).toEqual(['a', 'b', 'c', 'd', 'e']);
});
