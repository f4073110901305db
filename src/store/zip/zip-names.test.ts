import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { readZipDirectory } from './zip-directory.ts';

/** fflate writes only UTF-8, so each name is written as a run of one letter and then replaced by its bytes. */
async function pathsIn(names: Uint8Array[], extra?: Record<number, Uint8Array>) {
  const standIns = names.map(({ length }, place) => String.fromCharCode(65 + place).repeat(length));
  const files = Object.fromEntries(standIns.map((name) => [name, new Uint8Array()]));
  const zip = zipSync(files, { extra, mtime: '2020-01-01' });
  const text = String.fromCharCode(...zip);
  for (const [place, name] of standIns.entries()) zip.set(names[place], text.lastIndexOf(name));
  return [...(await readZipDirectory(new Blob([zip]))).keys()];
}

const utf8 = (text: string) => new TextEncoder().encode(text);
const page = (hex: string) => new Uint8Array([...Uint8Array.fromHex(hex), ...utf8('.html')]);

it.each([
  ['cp866', { Отчёт: '8ee2e7f1e2', Повар: '8faea2a0e0', 'Счета/Май 2019': '91e7a5e2a02f8ca0a92032303139' }],
  ['cp866', { я: 'ef' }],
  ['cp850', { Größe: '477294e165', Résumé: '528273756d82' }],
  ['cp850', { été: '827482' }],
  ['cp1251', { 'Новости недели': 'cdeee2eef1f2e820ede5e4e5ebe8', Погода: 'cfeee3eee4e0' }],
  ['shift_jis', { ニュース: '836a8385815b8358' }],
  ['shift_jis', { お知らせ: '82a8926d82e782b9', 天気予報: '93568b43975c95f1' }],
  ['gbk', { 中国新闻: 'd6d0b9fad0c2cec5', 我的文章: 'ced2b5c4cec4d5c2' }],
  ['big5', { 中國新聞: 'a4a4b0eab773bb44', 我的文章: 'a7daaabaa4e5b3b9' }],
  ['euc-kr', { '오늘의 뉴스': 'bfc0b4c3c0c720b4babdba', 한국어: 'c7d1b1b9beee' }],
])('reads names in %s (%#)', async (_, names) => {
  expect(await pathsIn(Object.values(names).map(page))).toEqual(Object.keys(names).map((name) => `${name}.html`));
});

it('prefers the name in UTF-8 that some programs add', async () => {
  const field = new Uint8Array([1, 0, 0, 0, 0, ...utf8('Ώρα.html')]);
  expect(await pathsIn([page('f0a898')], { 0x7075: field })).toEqual(['Ώρα.html']);
});

it('keeps each of the entries that have one name', async () => {
  expect(await pathsIn(['a/b.html', 'a/b.html', 'a\\b.html'].map(utf8))).toEqual([
    'a/b.html',
    'a/b (2).html',
    'a/b (3).html',
  ]);
});
