import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty, jumbleOf } from '../../testing/check-property.ts';
import { parseSheet } from './parse-sheet.ts';
import { parseSelectors, writeSelectors } from './selector.ts';
import { escapeForMarkup, writeCss } from './write-css.ts';

const WELL_FORMED = [
  ['p{', 'a > b {', '.\\31 a,#b{', '&:hover{', '[a="}"]{', '@media (1px<width){', '@layer a{', '@supports (top:0){'],
  ['top:0;', 'color : red ! important;', 'width:calc( 1px + 2px );', 'content:"</style>\\"";', 'margin:0/**/1px;'],
  ['}', '}', '}', '}', ' ', '/* } */', '/*:*/'],
].flat();
const STRAY = [
  Array.from('{}()[];:,"\'\\@!<\n\0'),
  ['/*', '*/', '<!--', '-->', 'url(', 'url(#', 'f()', '--x:', '@layer b;', 'top', '1px', '\\7d '],
].flat();
const sheet = jumbleOf([...WELL_FORMED, ...WELL_FORMED, ...WELL_FORMED, ...STRAY], 16);

/** What the browser makes of a sheet: the last value of each property in each place. It keeps custom ones as written. */
function meaningOf(css) {
  const values = {};
  const read = ({ cssRules = [], style = [], selectorText, conditionText, name }: any, outer) => {
    const place = outer + (selectorText ?? conditionText ?? name ?? '');
    for (const property of Array.from<string>(style).filter((one) => !one.startsWith('--'))) {
      const [key, priority] = [`${place} ${property}`, style.getPropertyPriority(property)];
      if (priority || !values[key]?.endsWith('important')) values[key] = style.getPropertyValue(property) + priority;
    }
    for (const rule of cssRules) read(rule, place);
  };
  const parsed = new CSSStyleSheet();
  parsed.replaceSync(css);
  read(parsed, '');
  return values;
}

const rewritten = (css) => escapeForMarkup(writeCss(parseSheet(css)));

test('a sheet means to the browser what it meant before it was parsed and written', () =>
  checkProperty(
    fc.property(sheet, (css) => {
      expect(meaningOf(rewritten(css))).toEqual(meaningOf(css));
    }),
    3000,
  ));

test.each(['f()', '\\--x:'])('a declaration that starts with %s runs past braces to its semicolon', (start) => {
  const css = `p{${start}a{}top:0;left:0}`;
  for (const one of [css, rewritten(css)]) expect(meaningOf(one)).toEqual({ 'p left': '0px' });
});

test('a written sheet ends neither its style element nor the rules that follow it', () =>
  checkProperty(
    fc.property(sheet, (css) => {
      expect(rewritten(css)).not.toMatch(/<[a-z/!?]/i);
      expect(meaningOf(`${rewritten(css)}main{left:0}`)['main left']).toBe('0px');
    }),
    3000,
  ));

const SELECTOR_PIECES = [
  ['p', 'A', '*', '&', '.a', '.\\31', '.\\31 ', '#b', '#\\62', '[a]', '[ a = "],"i ]', '[a|=b]', '*|', '|', '.é'],
  [':hover', '::before', ':nth-child(2n + 1 of .a)', ':is(', ':not( ', ':has(>', ':host(', ')', ')', ')'],
  [' ', ' ', '\n', '>', ' + ', '~', ',', '/**/', ':', '.', '\\'],
].flat();

test('a selector means to the browser what it meant before it was parsed and written', () =>
  checkProperty(
    fc.property(jumbleOf(SELECTOR_PIECES, 7), (selector) => {
      // The browser keeps a broken part with `&` as written, so its text says nothing of its meaning.
      fc.pre(!/:is\(.*&/s.test(selector));
      const [written] = parseSheet(`${selector} {top:0}`);
      const again = written ? `${writeSelectors(parseSelectors(written.prelude))}{top:0}` : '';
      expect(meaningOf(again)).toEqual(meaningOf(`${selector} {top:0}`));
    }),
    3000,
  ));
