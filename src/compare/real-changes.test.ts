import { expect, test } from 'vitest';
import { compareLoads, STORY } from '../testing/sample-changes.ts';
import { samplePacked } from '../testing/sample-saves.ts';
import { realChanges } from './real-changes.ts';

const changes = async (...loads) => (await compareLoads(loads)).changes;
const lost = (subject, more = {}) => ({ problems: [{ subject, reason: 'timeout', weight: 'lost', ...more }] });

test('a second load that was turned away hides no change', async () => {
  const [before, after, again] = await Promise.all(
    [`${STORY}<p>£4`, `${STORY}<p>£5`, '<h1>Slow down</h1>'].map((body) => samplePacked(body)),
  );
  expect((await realChanges({ before, after, reloads: [again] })).changes).toEqual([{ before: '£4', after: '£5' }]);
});

test('what a copy failed to get has not gone from the page', async () => {
  const pictured = ['<img src=$0>', { pictures: ['heron'] }];
  const framed = '<iframe srcdoc="Map"></iframe>';
  expect(await changes('<p>The end.', ['', lost('content')])).toEqual([]);
  expect([await changes(pictured, ['', lost('image')]), await changes(['', lost('image')], pictured)]).toEqual([
    [],
    [],
  ]);
  expect([await changes(framed, ['', lost('frame')]), await changes(['', lost('frame')], framed)]).toEqual([[], []]);
  expect(await changes('<p>The end.', '')).toEqual([{ before: 'The end.', after: '' }]);
});

test('styles that come back are no news, and a new price that comes with them is', async () => {
  const bare = ['<p class=menu>Hidden menu<p class=hero><b>£50</b> £40', lost('stylesheet')];
  const styled = (price) => [
    `<style>.hero{background:url($0)}b{text-decoration:line-through}</style><p class=hero><b>£50</b> £${price}`,
    { pictures: ['heron'] },
  ];
  expect(await changes(bare, styled(40))).toEqual([]);
  expect(await changes(bare, styled(45))).toEqual([{ before: '£50 £40', after: '£50 £45' }]);
});

test('a picture without a description is named in the language that is asked for', async () => {
  const [before, after] = await Promise.all(
    ['', '<img src=$0>'].map((body) => samplePacked(body, { pictures: ['a'] })),
  );
  expect((await realChanges({ before, after }, 'صورة')).changes).toEqual([{ before: '', after: '[صورة]' }]);
});

test('a PDF with the same words has changed if its bytes have, unless they do at each load', async () => {
  const { record, ...packed } = await samplePacked('Ground floor');
  const meta = { ...record.meta, type: 'application/pdf' };
  const [before, after, anew] = ['one', 'two', 'three'].map((markup) => ({
    ...packed,
    record: { ...record, meta, markup },
  }));
  const countWith = async (reload) => (await realChanges({ before, after, reloads: [reload] })).changes.length;
  expect([await countWith(after), await countWith(anew)]).toEqual([1, 0]);
});
