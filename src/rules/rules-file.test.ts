import { expect, test } from 'vitest';
import type { Rule } from '../model/rules/rule.ts';
import { mergeRules } from './merge-rules.ts';
import { parseRulesFile, serialiseRules } from './rules-file.ts';

const RULES: Rule[] = [
  { site: '*', off: true, delete: ['.ad'] },
  {
    site: 'example.com/blog',
    delete: ['nav', '[title="a, b"]'],
    article: 'main',
    nextPage: 'a.next',
    links: 'text',
    css: 'p { color: red }\n',
    settings: { render: 'always' },
    descriptor: { chapters: { selector: '.toc' } },
  },
];

test('rules survive a round trip, also with a byte order mark and CRLF', () => {
  const file = serialiseRules(RULES);
  expect(parseRulesFile(file)).toEqual({ rules: RULES, skipped: [] });
  expect(parseRulesFile(`\uFEFF${file.replaceAll('\n', '\r\n')}`).rules).toEqual(RULES);
});

test.each(['{"site":"https://www.A.com/","delete":"nav, p,"}', '[{"site":"a.com","delete":["nav","p"]}]'])(
  '%s needs no envelope',
  (file) => expect(parseRulesFile(file).rules).toEqual([{ site: 'a.com', delete: ['nav', 'p'] }]),
);

test('what release 1.0.0 wrote is read, and its rules are written again unchanged', () => {
  const released = `{
  "version": 1,
  "rules": [
    {"site":"*","delete":[".ad"]},
    {"site":"b.test","delete":["nav"]},
    {"site":"a.test/blog","off":true,"delete":["div:nth-of-type(1)"],"settings":{"sourceBar":true}}
  ]
}
`;
  expect(serialiseRules(parseRulesFile(released).rules)).toBe(released.replace('"version": 1', '"version": 2'));
});

test('a file names its version', () => {
  const rules = [{ site: '*', filters: ['~a.com##.ad'] }];
  expect(JSON.parse(serialiseRules(rules))).toEqual({ version: 2, rules });
});

test.each([
  [' \n', 'is empty'],
  ['{\0"\0', 'not UTF-8'],
  ['{"version":1,"rules":[{},]}', 'not valid JSON'],
  ['// mine\n{"version":1,"rules":[]}', 'not valid JSON'],
  ['<!doctype html><p>Hello', 'neither'],
  ['{"name":"package","version":"1.0.0"}', 'neither'],
  ['{"version":3,"rules":[]}', 'newer Stillpage (format 3)'],
  ['{"version":"1","rules":[]}', 'must be 1 or 2, but is "1"'],
  ['{"version":1,"rules":[{},"a.com"]}', 'Rule 2 is not an object'],
  ['[{"site":"a.com","delte":"nav"}]', 'Rule 1 has an unknown field, “delte”'],
  ['[{"site":"a b"}]', 'wrong “site”: expected a site such as example.com, but found "a b"'],
  ['[{"filters":["||a.com^"]}]', 'wrong “filters”: expected a line such as example.com##.ad, but found "||a.com^"'],
  ['[{"settings":{"deadlineSeconds":1}}]', 'wrong “settings.deadlineSeconds”: expected >=5'],
])('%j is refused with its cause', (file, cause) => expect(() => parseRulesFile(file)).toThrow(cause));

test('merging keeps what was there, and a second time changes nothing', () => {
  const incoming = [
    { site: 'example.com/blog', delete: ['aside'], article: '.post', css: 'b {}' },
    { site: 'new.com' },
    { site: '*', delete: ['.ad'] },
  ];
  const merged = mergeRules(RULES, incoming, 'replace');
  const changed = {
    ...RULES[1],
    delete: ['nav', '[title="a, b"]', 'aside'],
    article: '.post',
    css: 'p { color: red }\n\nb {}',
  };
  expect(merged).toEqual({
    rules: [RULES[0], changed, { site: 'new.com' }],
    added: [{ site: 'new.com' }],
    changed: [changed],
    unchanged: 1,
  });
  expect(mergeRules(merged.rules, incoming, 'replace')).toEqual({
    rules: merged.rules,
    added: [],
    changed: [],
    unchanged: 3,
  });
});
