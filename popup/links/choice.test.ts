import { expect, test } from 'vitest';
import { choiceOf } from './choice.ts';

const hits = (...names) => names.map((name) => ({ title: name, url: `https://site.test/${name}` }));
const urls = (...names) => new Set(hits(...names).map(({ url }) => url));
const listing = { groups: [hits('one', 'two', 'three'), hits('x', 'y')], others: hits('about'), isResults: false };

function order(state = {}, edits = {}, isResults = false) {
  const stored = { saved: urls(), waiting: urls(), ...state };
  const { chapters } = choiceOf({ ...listing, isResults }, stored, { filter: '', ticks: new Map(), ...edits });
  return chapters.map(({ title, fetch }) => (fetch ? title : `(${title})`)).join(' ');
}

test('the main group is ticked, and search results are not', () => {
  expect(order()).toBe('one two three');
  expect(order({}, {}, true)).toBe('');
});

test('saved and waiting chapters belong to the series without another fetch', () => {
  expect(order({ saved: urls('one', 'about'), waiting: urls('two') })).toBe('(one) (two) three');
});

test('what the filter hides is not fetched, but stays in a series that has it', () => {
  expect(order({ saved: urls('one', 'two'), series: { chapters: hits('one') } }, { filter: ' THREE' })).toBe(
    '(one) three',
  );
});

test('a series comes back in the group and the order that it was saved in', () => {
  expect(order({ saved: urls('y'), series: { chapters: hits('y', 'x') } })).toBe('(y) x');
});

test('ticks and reversing are the last word', () => {
  const ticks = new Map([
    ['https://site.test/two', false],
    ['https://site.test/about', true],
  ]);
  expect(order({}, { ticks, reversed: true })).toBe('three one about');
});
