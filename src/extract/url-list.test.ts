import { expect, test } from 'vitest';
import { parseUrlList } from './url-list.ts';

const [A, B] = ['https://example.org/a', 'https://example.com/b?x=1,2'];

test.each([
  ['blank lines and Windows endings', `\ufeff${A}\r\n\r\n  ${B}\u00a0\r\n`],
  ['no scheme', 'example.org/a\rexample.com/b?x=1,2'],
  ['bullets and numbers', `- ${A}\n2. example.com/b?x=1,2`],
  ['a sentence', `See ${A}, or (better) ${B}.`],
  ['a sentence with and without a scheme', `See ${A} and example.com/b?x=1,2!`],
  ['Markdown', `[One](${A}) and [${B}](${B})`],
  ['HTML', `<a href="${A}">One</a> <a href='${B}'>Two</a>`],
  ['commas', `${A},${B}`],
  ['spreadsheet rows', `url,title\n${A},First one\n"${B}",Second`],
  ['spreadsheet rows with the address last', `First;example.org/a\nSecond;${B}`],
  ['a spreadsheet with a title and numbers', `My links\n\nurl,visits,added\n${A},12,2026-01-02\n"${B}",3,2026-01-03`],
  ['a remark with a comma', `Read these, please\n${A}\n${B}`],
  ['escaped JSON', JSON.stringify([A, B]).replaceAll('/', '\\/').replace('=', '\\u003d')],
  ['a tab list with titles', `${A} | Example.com\n${B} | Two`],
  ['JSON', JSON.stringify([A, B])],
  ['Chinese punctuation', `请看${A}，还有（${B}）。`],
  ['capitals and invisible characters', `HTTPS://EXAMPLE.org/a\u200b\n\u200e${B}`],
])('%s', (_, text) => expect(parseUrlList(text).urls).toEqual([A, B]));

test.each([
  ['https://en.wikipedia.org/wiki/Heron_(bird)', 'https://en.wikipedia.org/wiki/Heron_(bird)'],
  ['(https://en.wikipedia.org/wiki/Heron_(bird))', 'https://en.wikipedia.org/wiki/Heron_(bird)'],
  ['https://en.wikipedia.org/wiki/Washington,_D.C.', 'https://en.wikipedia.org/wiki/Washington,_D.C.'],
  ['https://example.org/@1.5,2.5,3z', 'https://example.org/@1.5,2.5,3z'],
  ['https://web.archive.org/web/2020/https://example.org/', 'https://web.archive.org/web/2020/https://example.org/'],
  ['archive.org/web/2020/https://example.org/', 'https://archive.org/web/2020/https://example.org/'],
  ['https://example.org/#/route', 'https://example.org/#/route'],
  ['bücher.de', 'https://xn--bcher-kva.de/'],
  ['localhost:8080/a', 'http://localhost:8080/a'],
])('%s is read whole', (text, url) => expect(parseUrlList(text).urls).toEqual([url]));

test('commas stay in the addresses of a site that puts them in every one', () => {
  const urls = ['https://example.org/7,114,first.html', 'https://example.org/7,115,second.html'];
  expect(parseUrlList(urls.join('\n')).urls).toEqual(urls);
});

test('duplicates are counted, and lines without an address are named', () => {
  const stray = [
    'Reading list',
    'report.pdf',
    'me@example.org',
    'ftp://example.org/a',
    'see notes.md, e.g. v1.2',
    'https://',
  ];
  expect(parseUrlList([A, A, 'example.org/a', '---', ...stray].join('\n'))).toEqual({
    urls: [A],
    guessed: new Set(),
    duplicates: 2,
    skipped: stray.map((text, index) => ({ line: index + 5, text })),
  });
});

test('only an https that was not typed is a guess', () => {
  const list = ['example.org/a', A, 'example.org/b', 'https://example.org/c', 'localhost:3000/d'];
  expect(parseUrlList(list.join('\n')).guessed).toEqual(new Set(['https://example.org/b']));
});

const APPLE = 'https://en.wikipedia.org/wiki/Apple_Inc.';

test.each([
  [`- ${APPLE}`, [APPLE]],
  [`12. ${APPLE} – Apple`, [APPLE]],
  [`[Apple](${APPLE}).`, [APPLE]],
  [`<a href="${APPLE}">Apple</a>`, [APPLE]],
  [`name,url\nApple,${APPLE}`, [APPLE]],
  [`- ${A}.\n- https://example.org/A_b.html.`, [A, 'https://example.org/A_b.html']],
  ['I like https://en.wikipedia.org/wiki/Grey_heron.', ['https://en.wikipedia.org/wiki/Grey_heron']],
  ['Amazon.com: Some Book\nSome Book - Amazon.com', []],
  ['try example.com first', ['https://example.com/']],
  [`${A}#inbox\n${A}#sent\n${A}#gid=77`, [`${A}#inbox`, `${A}#sent`, `${A}#gid=77`]],
])('%j holds %j', (text, urls) => expect(parseUrlList(text).urls).toEqual(urls));
