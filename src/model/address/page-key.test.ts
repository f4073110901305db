import { expect, test } from 'vitest';
import { pageKey, withoutTracking } from './page-key.ts';

const URL = 'https://example.org/two';

test.each([
  `${URL}?utm_source=news&utm_medium=mail`,
  `${URL}?fbclid=abc`,
  `${URL}?msclkid=1&mc_eid=2#`,
  `${URL}#:~:text=grey%20heron`,
  'http://www.example.org/two',
])('%s is another spelling', (spelling) => expect(pageKey(spelling)).toBe(pageKey(URL)));

test.each([`${URL}/`, `${URL}?page=2`, `${URL}?mbid=5`, `${URL}#gid=0`, `${URL}#inbox`, 'https://m.example.org/two'])(
  '%s is another page',
  (other) => expect(pageKey(other)).not.toBe(pageKey(URL)),
);

test('all else in an address stays as it was written', () => {
  expect(withoutTracking(`${URL}?q=a+b%20c&utm_term=x&flag#/view?id=1`)).toBe(`${URL}?q=a+b%20c&flag#/view?id=1`);
});
