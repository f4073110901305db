import { expect, test } from 'vitest';
import { isSameWork, withRenames } from './match-chapters.ts';
import type { Series } from './series.ts';

const chapters = (titles: Record<string, string>) =>
  Object.entries(titles).map(([path, title]) => ({ url: `https://site.test/${path}`, title }));
const paths = (known, listed) => withRenames(chapters(known), chapters(listed)).map(({ url }) => url.slice(18));

test.each([
  [
    'the same numbers and titles',
    { 'old/1': 'A', 'old/2': 'B' },
    { 'new/1': 'A', 'new/2': 'B', 'new/3': 'C' },
    ['new/1', 'new/2'],
  ],
  [
    'the same id',
    { '77/901/a': 'A', '77/902/b': 'B' },
    { '77/901/a': 'A', '77/902/bee': 'Bee' },
    ['77/901/a', '77/902/bee'],
  ],
  ['all titles the same', { a: 'A', b: 'B' }, { '?p=5': 'A', '?p=6': 'B' }, ['?p=5', '?p=6']],
  ["another volume's title", { 'v1/1': 'One', 'v1/2': 'Two' }, { 'v1/2': 'Two', 'v2/1': 'One' }, ['v1/1', 'v1/2']],
])('chapters under new addresses with %s', (_, known, listed, wanted) => expect(paths(known, listed)).toEqual(wanted));

test('a work is known by its id, and not by chapter titles that any work has', () => {
  const titled = (work: string) => chapters({ [`${work}/1`]: 'Chapter 1', [`${work}/2`]: 'Chapter 2' });
  const series = { url: 'https://site.test/4242/tide', title: 'Tide', chapters: titled('4242/tide') } as Series;
  const isSame = (work: string) =>
    isSameWork(series, { url: `https://site.test/${work}`, title: 'Other' }, titled(work));
  expect([isSame('4242/the-tide'), isSame('5000/wind')]).toEqual([true, false]);
});
