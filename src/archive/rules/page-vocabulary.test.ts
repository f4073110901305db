import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shortlister } from './page-vocabulary.ts';

const page = new DOMParser().parseFromString(
  '<div id=Top class="a b:c é"><a href="https://x.test/a.b#c" title="(a), b" data-on><input type=TEXT></a></div>',
  'text/html',
);
const mayMatch = (selector: string) => shortlister([selector])([page]).length > 0;

test.each(['.ad', '#side > a', 'a[href^="https://ads."]', '[data-ad]', '.a .ad:not(.b)'])(
  '%s is ruled out',
  (selector) => expect(mayMatch(selector)).toBe(false),
);

test('never rules out a selector that matches', () => {
  const parts = [
    '.a',
    '.A',
    '.z',
    '#top',
    '.b\\:c',
    '.é',
    ':not(.z)',
    ':is(.z, .a)',
    ':has(a)',
    '[data-on]',
    '[href$=".b#c"]',
    '[href*=".b#" i]',
    '[ href ]',
    '[title="(a), b"]',
    '[type=text]',
    ' *',
    ' > *',
    ', *',
  ];
  const selectors = fc
    .array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 })
    .map((chosen) => `*${chosen.join('')}`);
  fc.assert(
    fc.property(selectors, (selector) => !page.querySelector(selector) || mayMatch(selector)),
    { seed: 1, numRuns: 3000 },
  );
});
