import { expect, test } from 'vitest';
import { withLocalLinks } from './local-links.ts';

const relink = (html) =>
  withLocalLinks(html, (url) => (url === 'https://site.test/?a=1&b=2' ? "002 It's #2.html" : undefined));
const [REMOTE, LOCAL] = ['https://site.test/?a=1&amp;b=2', '002%20It%27s%20%232.html'];

test.each([
  '<a href="@">',
  '<a href=@>',
  "<a href='@'>",
  '<a title="a > b" hidden class=x href="@#part" id=y>',
  '<area href="@">',
])('points %s at the file', (tag) => expect(relink(tag.replace('@', REMOTE))).toBe(tag.replace('@', LOCAL)));

test.each(['<a href="@3">', '&lt;a href="@"&gt;', '<link href="@">', '<a data-href="@">', `<a title=' href="@"'>`])(
  'leaves %s alone',
  (tag) => expect(relink(tag.replace('@', REMOTE))).toBe(tag.replace('@', REMOTE)),
);
