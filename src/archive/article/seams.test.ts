import { expect, test } from 'vitest';
import { closeSeams } from './seams.ts';

function join(...pages: string[]) {
  const parts = pages.map((html, index) => {
    const url = `https://a.com/story${index ? `/${index + 1}/` : ''}`;
    return { url, baseUrl: url, section: Object.assign(document.createElement('section'), { innerHTML: html }) };
  });
  closeSeams(parts);
  return parts.map(({ section }) => section.innerHTML);
}

test('each page keeps its own footnotes, and links between pages stay in the copy', () => {
  expect(
    join('<a href="#n">1</a><i id="n"></i><a href="/story/2/#n">2</a>', '<a href="#n">2</a><i id="n"></i>'),
  ).toEqual([
    '<a href="#n">1</a><i id="n"></i><a href="#page-2-n">2</a>',
    '<a href="#page-2-n">2</a><i id="page-2-n"></i>',
  ]);
});

test("other links lead to the site, from their own page's address", () => {
  expect(join('<a href="#comments">A</a>', '<a href="map">B</a>')).toEqual([
    '<a href="https://a.com/story#comments">A</a>',
    '<a href="https://a.com/story/2/map">B</a>',
  ]);
});

test('pagers go, and a link in a sentence stays', () => {
  const sentence = (href: string) => `<p>The tables for the spring tides are on <a href="${href}">page 2</a>.</p>`;
  const [first] = join(
    `${sentence('/story/2/')}<p>Pages: 1 <a href="/story/2/">2</a> <a href="/story/2/">Next</a></p>`,
    'End',
  );
  expect(first).toBe(sentence('#stillpage-page-2'));
});

test('what every page starts or ends with appears once', () => {
  const page = (text: string) => `<p>Summary</p><p>${text}</p><p>About the author</p>`;
  expect(join(page('One'), page('Two'), page('Three')).join('')).toBe(page('One</p><p>Two</p><p>Three'));
});
