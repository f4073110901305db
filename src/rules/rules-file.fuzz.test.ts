import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty, jumbleOf } from '../testing/check-property.ts';
import { isSelector } from './is-selector.ts';
import { RulesError } from './rules-error.ts';
import { parseRulesFile, serialiseRules } from './rules-file.ts';

const site = jumbleOf(
  ['news.test', 'www.', 'https://', '*', '.', '/', 'blog', '?a', ':8080', 'É', '%', ' ', '[::1]'],
  4,
);
const selectors = jumbleOf(
  [...Array.from('.#,;()[]{}"\'\\! \n'), 'nav', '.ad', '##', '/*', '*/', '//', ':is(a, b)'],
  8,
);
const rule = fc.record(
  {
    site,
    off: fc.boolean(),
    delete: fc.oneof(selectors, fc.array(selectors)),
    article: selectors,
    css: fc.string({ unit: 'binary' }),
    settings: fc.oneof(fc.record({ sourceBar: fc.boolean() }), fc.jsonValue()),
  },
  { requiredKeys: [] },
);
const blockerList = fc.array(fc.tuple(site, fc.constantFrom('##', '#@#', ','), selectors).map((line) => line.join('')));
const file = fc.oneof(
  fc.array(rule, { maxLength: 2 }).map((rules) => JSON.stringify({ version: 1, rules })),
  blockerList.map((lines) => lines.join('\n')),
  fc.json(),
  fc.string({ unit: 'binary' }),
);

function rulesIn(text) {
  try {
    return parseRulesFile(text, { browser: 'chromium', isSelector }).rules;
  } catch (error) {
    expect(error).toBeInstanceOf(RulesError);
    return [];
  }
}

/** Text that is no selector does nothing, and may be read as a comment the second time. */
const isSound = ({ delete: parts = [], article = '*' }) => [...parts, article].every(isSelector);

test('any file gives a clear error, or rules that an export and an import leave as they are', () =>
  checkProperty(
    fc.property(file, (text) => {
      const rules = rulesIn(text);
      const again = parseRulesFile(serialiseRules(rules)).rules;
      expect(again.filter((_, index) => isSound(rules[index]))).toEqual(rules.filter(isSound));
    }),
    3000,
  ));
