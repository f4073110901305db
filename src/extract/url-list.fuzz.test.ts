import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty, jumbleOf } from '../testing/check-property.ts';
import { parseUrlList } from './url-list.ts';

const address = fc
  .tuple(fc.webUrl(), jumbleOf(['/a', '/(b)', '/c,d', '/%C3%A9', '?e=1', '&f=2'], 3))
  .map(([start, rest]) => new URL(`${new URL(start).origin}/page${rest}`).href);
const AROUND = [
  ['', ''],
  ['1. ', ' – a title'],
  ['- [A title](', ')'],
  ['See ', ', and more.'],
  ['<a href="', '">A title</a>'],
  ['A title\t', '\t12'],
];

test('every address in a list is found, however each line is dressed', () =>
  checkProperty(
    fc.property(
      fc.array(fc.tuple(address, fc.constantFrom(...AROUND))),
      fc.constantFrom('\n', '\r\n'),
      (lines, end) => {
        const { urls } = parseUrlList(lines.map(([url, [before, after]]) => before + url + after).join(end));
        expect(urls).toEqual([...new Set(lines.map(([url]) => url))]);
      },
    ),
  ));

const PIECES = [
  ...Array.from(' \n,;."()[]/:@#?%\\\u200b\ud800'),
  'https://',
  'javascript:',
  'file://',
  'www.',
  'a.com',
  'É',
  '1',
  '\\u00',
];

test('any text gives web addresses only, each once', () =>
  checkProperty(
    fc.property(fc.oneof(jumbleOf(PIECES, 40), fc.string({ unit: 'binary' })), (text) => {
      const { urls } = parseUrlList(text);
      expect(urls.filter((url) => !/^https?:$/.test(URL.parse(url)?.protocol))).toEqual([]);
      expect(new Set(urls).size).toBe(urls.length);
    }),
    3000,
  ));
