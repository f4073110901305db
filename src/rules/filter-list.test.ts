import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../model/rules/settings.ts';
import { isSelector } from './is-selector.ts';
import { makePlan } from './make-plan.ts';
import { mergeRules } from './merge-rules.ts';
import { parseRulesFile, serialiseRules } from './rules-file.ts';

const read = (list: string, browser = 'chromium') => parseRulesFile(list, { browser, isSelector } as never);

/** By way of the stored text, as a save gets them. */
function deletionsAt(address: string, list: string, own = []) {
  const { rules } = parseRulesFile(serialiseRules(mergeRules(own, read(list).rules, 'add').rules));
  return makePlan(`https://${address}`, rules, DEFAULT_SETTINGS, { mode: 'page', purpose: 'button' }).deletions;
}

test.each([
  ['##.ad\nshop.test#@#.ad', 'news.test', 'shop.test m.shop.test'],
  ['a.test##.ad\nm.a.test#@#.ad', 'a.test', 'm.a.test b.test'],
  ['m.a.test,b.test##.ad\na.test#@#.ad', 'b.test', 'm.a.test'],
  ['##.ad\na.test#@#div.ad', 'a.test', ''],
  ['a.test##.ad\n#@#.ad', '', 'a.test'],
  ['##.ad\n~a.test#@#.ad', 'a.test', 'b.test'],
  ['~a.test##.ad', 'b.test', 'a.test m.a.test'],
  ['a.test,~m.a.test##.ad', 'a.test x.a.test', 'm.a.test b.test'],
  ['a.test##.ad\n~a.test##.ad', 'a.test b.test', ''],
  ['www.a.test##.ad', 'www.a.test', 'a.test mail.a.test'],
  ['shop.*##.ad', 'shop.com www.shop.co.uk', 'shop.example.com myshop.com'],
  ['BÜCHER.test##.ad', 'xn--bcher-kva.test', 'b.test'],
  ['localhost:8080##.ad', 'localhost:8080', 'localhost:81'],
  ['##.ad\n@@||a.test^$generichide', 'b.test a.test.com mya.test', 'a.test m.a.test a.test:81'],
  ['a.test##.ad\n@@||a.test^$ghide', 'a.test', ''],
  ['~b.test##.ad\n@@||a.test^$ghide', 'c.test', 'a.test'],
  ['##.ad\n@@||a.test^$specifichide', 'a.test', ''],
  ['a.test##.ad\n@@||a.test^$shide', '', 'a.test'],
  ['##.ad\na.test##.ad\n@@||a.test^$elemhide', 'b.test', 'a.test'],
  ['##.ad\n@@||a.test^$document', 'b.test', 'a.test'],
  ['##.ad\n@@||www.find.*/search?$generichide', 'www.find.de/maps', 'www.find.de/search?q=a'],
  ['##.ad\n@@|https://a.test/end|$generichide', 'a.test/endless', 'a.test/end'],
  ['##.ad\n@@://192.168.$generichide', 'a.test', '192.168.1.9'],
  ['##.ad\n@@*$ghide,domain=a.test|b.*|~m.a.test', 'c.test m.a.test', 'a.test b.org'],
  ['a.test#?#.ad', 'a.test', 'b.test'],
  ['a.test##.ad:remove()', 'a.test', 'b.test'],
])('%j hides on "%s" and not on "%s"', (list, hidden, kept) => {
  const addresses = `${hidden} ${kept}`.match(/\S+/g);
  const hides = (address: string) => deletionsAt(address, list).some(({ selector }) => selector === '.ad');
  expect(addresses.filter(hides).join(' ')).toBe(hidden);
});

test("a list's selectors are not expected to match, and its exceptions leave the user's own alone", () => {
  const own = [{ site: 'a.test', delete: ['.mine'] }];
  expect(deletionsAt('a.test', 'a.test##.ad\na.test#@#.mine\n@@||a.test^$ghide', own)).toEqual([
    { selector: '.mine', expected: true },
    { selector: '.ad', expected: false },
  ]);
});

test('a list that format 1 stored gains its exceptions when it is imported again', () => {
  const stored = [{ site: '*', delete: ['.ad', '.mine'] }];
  expect(deletionsAt('a.test', '##.ad\na.test#@#.ad', stored)).toEqual([{ selector: '.mine', expected: false }]);
});

test.each([
  ['chromium', '##.a ##.d ##.e ##.f'],
  ['firefox', '##.b ##.e ##.f'],
])('%s reads the branches of !#if that are for it', (browser, lines) => {
  const list = `!#if env_chromium\n##.a\n!#else\n##.b\n!#if adguard\n##.c\n!#endif\n!#endif
    !#if (!env_firefox && (env_mobile || env_chromium))\n##.d\n!#endif\n!#if !ext_ublock\n##.e\n!#endif\n!# if false\n##.f`;
  expect(read(list, browser).rules).toEqual([{ site: '*', filters: lines.split(' ') }]);
});

test('each line that is not honoured is listed with its number and the reason', () => {
  const skipped = {
    network: ['||ads.test^', '@@||a.test^$script', '@@||a.test^$ghide,badfilter'],
    beyondCss: ['a.test##+js(x)', 'a.test#?#p:has-text(Ad)', 'a.test##p {color:red}', 'a.test#$#p { top: 0 }'],
    unreadable: ['/a\\d+/##.x', 'a.test,~/b/##.x', '[$path=/a]##.x', 'a.test##p..x', '!#include more.txt'],
  };
  const lines = Object.entries(skipped).flatMap(([reason, texts]) => texts.map((text) => ({ text, reason })));
  const list = ['', '[Adblock Plus 2.0]', '! Title', ...lines.map(({ text }) => text), 'a.test,www.b.test##nav, p'];
  expect(read(`${list.join('\r\n')}\n!#if false\n##.x\n!#endif`)).toEqual({
    rules: [
      { site: 'a.test', filters: ['a.test##nav', 'a.test##p'] },
      { site: 'b.test', filters: ['www.b.test##nav', 'www.b.test##p'] },
    ],
    skipped: [
      ...lines.map((line, index) => ({ ...line, line: index + 4 })),
      { line: list.length + 2, text: '##.x', reason: 'otherBlocker' },
    ],
  });
});
