import { expect, test } from 'vitest';
import { splitSelectors } from './selector-list.ts';

test.each([
  'nav, .ad, #side',
  'nav,.ad,#side,',
  '\r\nnav\r\n\r\n.ad ,\r\n#side;\r\nnav',
  '/* the top,\n and more */ nav // menu\n# adverts\n.ad\n! list\n#side',
  'nav, .ad { display: none; }\n#side {\n  color: red;\n}',
  'example.com##nav\n##.ad\n###side',
])('%j is three selectors', (typed) => expect(splitSelectors(typed)).toEqual(['nav', '.ad', '#side']));

test.each([':is(a, b) > c', '[title="a, b; {c} // d /* e */"]', "a[href^='https://x.test/##']", '.a\\,b', '#\\31 23'])(
  '%s stays whole',
  (selector) => expect(splitSelectors(`${selector}, p`)).toEqual([selector, 'p']),
);

test('a broken selector leaves the next line alone', () => {
  expect(splitSelectors('div:not(.a\n[title="b\nnav')).toEqual(['div:not(.a', '[title="b', 'nav']);
});
