import { expect, test } from 'vitest';
import type { Rule } from '../model/rules/rule.ts';
import { applyEdits, editsBetween, overwrittenBy, reversalOf } from './rule-edits.ts';

const site = 'a.test';
const OPENED: Rule = { site, delete: ['nav', '.ad'], article: 'main', settings: { sourceBar: true } };

test('edits made in two places both stay', () => {
  const mine = editsBetween(OPENED, { site, delete: ['nav', 'aside'], article: '.post' });
  const theirs = { ...OPENED, delete: ['.ad', '.pick'], off: true, settings: { sourceBar: true, embedMedia: true } };
  expect(overwrittenBy(theirs, mine)).toEqual([]);
  expect(applyEdits(theirs, mine)).toEqual({
    site,
    delete: ['.pick', 'aside'],
    article: '.post',
    off: true,
    settings: { embedMedia: true },
  });
});

test('a value that was changed in both places is named', () => {
  const mine = editsBetween(OPENED, { ...OPENED, article: '.mine' });
  expect(overwrittenBy({ ...OPENED, article: '.theirs' }, mine)).toEqual([
    { name: 'article', from: '.theirs', to: '.mine' },
  ]);
});

test('an undo takes back its own change and no later one', () => {
  const edited = { ...OPENED, delete: ['nav'], article: '.post' };
  const undo = reversalOf([OPENED], [edited, { site: 'new.test', css: 'a{}' }, { site: 'picked.test', css: 'a{}' }]);
  const later = [
    { ...edited, delete: ['nav', '.pick'], article: '.later' },
    { site: 'new.test', css: 'a{}' },
    { site: 'picked.test', css: 'a{}', delete: ['.pick'] },
  ];
  expect(undo(later)).toEqual([
    { ...OPENED, delete: ['nav', '.pick', '.ad'], article: '.later' },
    { site: 'picked.test', delete: ['.pick'] },
  ]);
});
