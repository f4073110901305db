import { expect, test } from 'vitest';
import { catalogueOf, filtered, NO_FILTERS, ORDERS } from './catalogue.ts';

const noon = (day) => new Date(2026, 2, day, 12).toISOString();
const version = (day, more = {}) => ({
  mode: 'page',
  status: 'saved',
  meta: { savedAt: noon(day) },
  lastSavedAt: noon(day),
  ...more,
});
function page(title, versions, more = {}) {
  const url = `https://www.birds.test/${title}`;
  return {
    title,
    url,
    addresses: [url],
    tags: [],
    notes: [],
    added: versions[0]?.meta.savedAt ?? noon(1),
    versions,
    ...more,
  };
}
const titles = (pages) => pages.map(({ title }) => title);

test('a page is found by each day on which it was saved, changed or not', () => {
  const repeats = [5, 9].map((day) => version(day, { repeatOf: noon(1) }));
  const catalogue = catalogueOf([page('a', [version(1, { lastSavedAt: noon(9) }), ...repeats])], []);
  const foundOn = (day) =>
    filtered(catalogue, { ...NO_FILTERS, from: `2026-03-0${day}`, to: `2026-03-0${day}` }).length;
  expect([1, 3, 5, 9].map(foundOn)).toEqual([1, 0, 1, 1]);
});

test('each shelf has its pages, and none from the bin', () => {
  const pages = [
    page('10 mended', [version(1, { status: 'incomplete' }), version(4)], { tags: ['RSS'] }),
    page('9 lacking', [version(2, { status: 'incomplete' })], { tags: ['rss'], notes: [{ text: 'A note' }] }),
    page('bookmark', []),
    page('deleted', [version(3)], { tags: ['rss'], deletedAt: noon(5) }),
  ];
  const chapters = [pages[1], pages[3], pages[0]].map(({ url }) => ({ url }));
  const { all, incomplete, notes, unsaved, bin, tag, site, series } = catalogueOf(pages, [{ title: 'Saga', chapters }]);
  expect([incomplete, notes, unsaved, bin].map(titles)).toEqual([
    ['9 lacking'],
    ['9 lacking'],
    ['bookmark'],
    ['deleted'],
  ]);
  expect(titles(tag.get('rss'))).toEqual(['10 mended', '9 lacking']);
  expect(titles(series.get('Saga'))).toEqual(['9 lacking', '10 mended']);
  expect(site.get('birds.test')).toEqual(all);
  expect(titles(ORDERS.title(all))).toEqual(['9 lacking', '10 mended', 'bookmark']);
});
