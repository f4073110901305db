import { expect, test } from 'vitest';
import { DEFAULT_PLAN } from '../model/rules/plan.ts';
import { DEFAULT_SETTINGS } from '../model/rules/settings.ts';
import { makePlan } from './make-plan.ts';
import { parseRule } from './rules-file.ts';

const ORDER = { mode: 'page', purpose: 'button' } as const;
const plan = (rules: object[], order = {}, settings = {}) =>
  makePlan(
    'https://news.example.com/blog/a',
    rules.map(parseRule),
    { ...DEFAULT_SETTINGS, ...settings },
    { ...ORDER, ...order },
  );

test('without rules the plan is the default one', () => expect(plan([])).toEqual(DEFAULT_PLAN));

test('matching rules add up, and the most specific has the last word', () => {
  const sum = plan([
    { site: 'example.com/blog', delete: 'aside', article: '.post', css: 'b{}', settings: { embedMedia: false } },
    {
      site: 'example.com',
      delete: 'nav, .ad',
      article: 'main',
      links: 'text',
      settings: { embedMedia: true, render: 'always' },
    },
    { delete: '.ad, .promo', css: 'a{}' },
    { site: 'news.example.com', delete: 'h1', off: true },
    { site: 'other.com', delete: 'p' },
  ]);
  expect(sum).toMatchObject({ articleSelector: '.post', links: 'text', css: 'a{}\nb{}' });
  expect(sum.settings).toEqual({ ...DEFAULT_SETTINGS, render: 'always' });
  expect(sum.deletions).toEqual([
    { selector: '.ad', expected: true },
    { selector: '.promo', expected: false },
    { selector: 'nav', expected: true },
    { selector: 'aside', expected: true },
  ]);
});

test('a rule that changes one setting leaves the others to the settings', () => {
  const { settings } = plan([{ settings: { sourceBar: true } }], {}, { deadlineSeconds: 7 });
  expect(settings).toEqual({ ...DEFAULT_SETTINGS, sourceBar: true, deadlineSeconds: 7 });
});

test('the order has its say', () => {
  expect(plan([{ delete: '.a, .b' }], { deletions: ['#once'], spared: ['.a'] })).toMatchObject({
    picks: ['#once'],
    deletions: [{ selector: '.b' }],
  });
  expect(plan([], { purpose: 'background' }).removeCookieBanners).toBe(true);
  expect(plan([], { keepOriginalImages: true }).settings.keepOriginalImages).toBe(true);
  expect(plan([], {}).settings.keepOriginalImages).toBe(false);
});
