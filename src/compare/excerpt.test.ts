import { expect, test } from 'vitest';
import { excerptOf } from './excerpt.ts';

test('an excerpt has the changed words, wherever they stand in a long passage', () => {
  const filler = 'and so on '.repeat(30);
  expect(
    excerptOf({ before: `${filler}it costs £40 now ${filler}`, after: `${filler}it costs £45 now ${filler}` }),
  ).toEqual({
    before: '…on it costs £40 now and so on…',
    after: '…on it costs £45 now and so on…',
  });
  expect(excerptOf({ before: '', after: 'Sold out' })).toEqual({ before: '', after: 'Sold out' });
  expect(excerptOf({ before: 'very good', after: 'very very good' })).toEqual({
    before: 'very good',
    after: 'very very good',
  });
});

test('an excerpt has every edit of a passage', () => {
  const passage = (price, day) => `It costs £${price} now ${'and so on '.repeat(30)}until ${day} at noon.`;
  expect(excerptOf({ before: passage(40, 'Monday'), after: passage(45, 'Friday') })).toEqual({
    before: 'It costs £40 now and so on … and so on until Monday at noon.',
    after: 'It costs £45 now and so on … and so on until Friday at noon.',
  });
});
