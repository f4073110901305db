import { expect, test } from 'vitest';
import { readContents } from './contents.ts';

const URL = 'https://site.test/works/tide/';
const read = (html, descriptor?) => readContents(new DOMParser().parseFromString(html, 'text/html'), URL, descriptor);
const chapters = (html, descriptor?) => read(html, descriptor).groups[0].map(({ title }) => title);
const each = (items, make) => items.map(make).join('');
const MENU = `<nav><ul>${each('abcdefgh'.split(''), (name) => `<li><a href="/genre/${name}">Genre ${name}</a>`)}</ul></nav>`;

test('a short list of chapters beats a longer menu, and is turned into reading order', () => {
  const list = each([3, 2, 1], (n) => `<li class="row-${n % 2}"><a href="c${n}">Chapter ${n}</a>`);
  const { groups, others } = read(`${MENU}<a href="/about">About</a><ul>${list}</ul>`);
  expect(groups.map((group) => group[0].title)).toEqual(['Chapter 1', 'Genre a']);
  expect(others).toEqual([{ title: 'About', url: 'https://site.test/about' }]);
});

test('a chapter behind a button keeps its place and title in the list', () => {
  const html = `<p><a href="c3">Latest</a> <a href="c1">Start</a></p><ol>${each([1, 2, 3], (n) => `<li><a href="c${n}">Part ${n}</a>`)}</ol>`;
  expect(chapters(html)).toEqual(['Part 1', 'Part 2', 'Part 3']);
  expect(chapters(html, { chapters: { contains: '/c' } })).toEqual(['Part 1', 'Part 2', 'Part 3']);
});

test('a nested table of contents is one list, with one link for each page', () => {
  const html = `<dl><dt><a href="intro.html">Intro</a><dd><dl><dt><span><a href="intro.html#why">Why</a></span>
    <dt><a href="/deep/er/how.html">How</a></dl><dt><a href="end.html">End</a><dt><a href="./#top">Top</a><dt><a href="a.pdf">PDF</a></dl>`;
  expect(chapters(html)).toEqual(['Intro', 'How', 'End']);
});

test('a link in a nested list names the link that it is under, if there is one', () => {
  const html = `<ul><li><a href="a">A</a><ul><li><a href="b">B</a></ul><li>Part<ul><li><a href="c">C</a><li><a href="d">D</a></ul></ul>`;
  expect(read(html).groups[0].map(({ under }) => under)).toEqual([undefined, `${URL}a`, undefined, undefined]);
});

test('volumes side by side are one list', () => {
  const volume = (v) =>
    `<div class="volume" id="v${v}"><ul>${each([1, 2], (n) => `<li><a href="${v}-${n}">V${v} Ch. ${n}</a>`)}</ul></div>`;
  expect(chapters(volume(1) + volume(2))).toEqual(['V1 Ch. 1', 'V1 Ch. 2', 'V2 Ch. 1', 'V2 Ch. 2']);
});

test("a row's other links are a list of their own", () => {
  const row = (n) => `<tr><td><a href="/read/${n}">Chapter ${n}</a><td><a href="/user/u${n}">Uploader</a>`;
  expect(chapters(`<table>${each([1, 2, 3], row)}</table>`)).toEqual(['Chapter 1', 'Chapter 2', 'Chapter 3']);
});

test('titles without numbers are ordered by their addresses, and left alone where nothing tells', () => {
  const list = (paths) => `<ul>${each(paths, (path, n) => `<li><a href="${path}">${'ABC'[n]}</a>`)}</ul>`;
  expect(chapters(list(['/2024/11/x', '/2024/02/y', '/2023/12/z']))).toEqual(['C', 'B', 'A']);
  expect(chapters(list(['z', 'y', 'x']))).toEqual(['A', 'B', 'C']);
});

test("a descriptor picks the chapters, their order and the work's details", () => {
  const html = `<html lang="de"><title>Site</title><meta property="og:image" content="/c.png">${MENU}<h1>Tide</h1>
    <div id="list"><a href="b">Dusk</a><p><a href="a">Dawn</a></div>`;
  const contents = read(html, { title: 'css:h1', chapters: { selector: '#list', order: 'newest-first' } });
  expect(contents.groups[0].map(({ title }) => title)).toEqual(['Dawn', 'Dusk']);
  expect(contents.work).toEqual({ url: URL, title: 'Tide', cover: 'https://site.test/c.png', language: 'de' });
});

test.each(['#gone', 'ul!'])('a descriptor whose selector is %s falls back to all links, and says so', (selector) => {
  expect(read(MENU, { chapters: { selector } })).toMatchObject({ undescribed: true, groups: [{ length: 8 }] });
});
