import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LOCALES, textsOf, untranslatedIn, wantedIn } from './translations.ts';

const LANGUAGES = ['ar', 'de', 'en', 'es', 'fr', 'ja', 'ko', 'pt_BR', 'ru', 'zh_CN'];
const LONGEST_STORE_DESCRIPTION = 132;

const english = textsOf('en');

test('there are ten languages', () => {
  expect(fs.readdirSync(LOCALES).toSorted()).toEqual(LANGUAGES);
});

test('English, which the others fall back to, lacks nothing', () => {
  expect(untranslatedIn('en', english, english)).toEqual([]);
});

describe('a text is untranslated', () => {
  const original = { saved: 'Saved $1 in $2', pages_one: '1 page', pages_other: '$1 pages' };
  const pages = {
    pages_one: '$1 страница',
    pages_few: '$1 страницы',
    pages_many: '$1 страниц',
    pages_other: '$1 страницы',
  };
  const russian = { saved: 'В $2 сохранено $1', ...pages };

  test.each([
    ['nowhere in a whole translation', {}, []],
    ['where it is absent', { saved: undefined }, ['saved']],
    ['where it is blank', { saved: ' ' }, ['saved']],
    ['where it lacks a placeholder', { saved: 'Сохранено $1' }, ['saved']],
    ['where it has a placeholder too many', { pages_many: '$1 из $2' }, ['pages_many']],
    ['in a plural form that English does not have', { pages_few: undefined }, ['pages_few']],
  ])('%s', (_, changes, keys) => {
    expect(untranslatedIn('ru', { ...russian, ...changes }, original)).toEqual(keys);
  });
});

describe.each(LANGUAGES)('%s', (language) => {
  const texts = textsOf(language);

  test('has no text and no plural form that nothing reads', () => {
    const wanted = wantedIn(language, english);
    expect(Object.keys(texts).filter((key) => !(key in wanted))).toEqual([]);
  });

  test('has nothing that browsers read as a named placeholder', () => {
    expect(Object.values(texts).filter((text) => /\$\w+\$/.test(text))).toEqual([]);
  });

  test('names its language and direction, and fits the stores', () => {
    expect(texts.language).toBe(language.replace('_', '-'));
    expect(texts.direction).toBe(language === 'ar' ? 'rtl' : 'ltr');
    expect({ ...english, ...texts }.extensionDescription.length).toBeLessThanOrEqual(LONGEST_STORE_DESCRIPTION);
  });
});
