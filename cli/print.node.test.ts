import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { printJson, printPath, printRemark, printRow } from './print.ts';

afterEach(() => void vi.restoreAllMocks());

function printed(print: () => void): string {
  const lines: string[] = [];
  for (const method of ['log', 'error'] as const)
    vi.spyOn(console, method).mockImplementation((line) => lines.push(line));
  print();
  return lines.join('\n');
}

const CONTROL = /[\p{Cc}\u2028\u2029\u202e]/u;
const texts = fc.string({ unit: fc.constantFrom(...Array.from('a1 "=+-@\\\t\n\r\0\x07\x1b\x7f\x85\x9b\u2028\u202e')) });

test.each([
  ['=1+2', "'=1+2"],
  ['-2+3', "'-2+3"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['"=1+2"', `'"=1+2"`],
  ['\t=1+2', "' =1+2"],
  ['＝1+2', "'＝1+2"],
  ['-5.25', '-5.25'],
  ['1+2=3', '1+2=3'],
  ['می\u200cخواهم 👩\u200d🔬', 'می\u200cخواهم 👩\u200d🔬'],
])('the cell %j is printed as %j', (cell, shown) => {
  expect(printed(() => printRow('1', cell))).toBe(`1\t${shown}`);
});

test('a path still names its file', () => {
  expect(['=1+2.html', 'out/=1.html'].map((path) => printed(() => printPath(path)))).toEqual([
    './=1+2.html',
    'out/=1.html',
  ]);
});

test('no text adds a line, a cell or a control character', () => {
  fc.assert(
    fc.property(texts, texts, (one, other) => {
      const cells = [...printed(() => printRow(one, other)).split('\t'), printed(() => printRemark(one))];
      expect(cells).toHaveLength(3);
      for (const cell of cells) expect(cell).not.toMatch(CONTROL);
    }),
  );
});

test('JSON has no raw control character, and parses to what it was', () => {
  fc.assert(
    fc.property(texts, texts, (key, text) => {
      const json = printed(() => printJson({ [key]: [text] }));
      expect(json.replaceAll('\n', '')).not.toMatch(CONTROL);
      expect(JSON.parse(json)).toEqual({ [key]: [text] });
    }),
  );
});
