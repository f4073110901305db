import fs from 'node:fs';
import { expect, test } from 'vitest';
import { FILE_NAME_FIELDS } from '../export/file-name.ts';
import { RuleSchema } from '../model/rules/rule.ts';
import { DEFAULT_SETTINGS } from '../model/rules/settings.ts';
import { parseRulesFile } from './rules-file.ts';

const read = (page: string) => fs.readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8');

test('the manual names every field of a rule, and its examples import whole', () => {
  const manual = read('site-rules');
  for (const field of Object.keys(RuleSchema.entries)) expect(manual).toContain(`| \`${field}\``);
  const examples = Array.from(manual.matchAll(/```\w+\n([^`]+)```/g), ([, example]) => parseRulesFile(example));
  expect(examples.map(({ rules, skipped }) => [rules.length, skipped.length])).toEqual([
    [4, 0],
    [4, 0],
  ]);
});

test('the manual gives every setting with its default, and every field of a file name', () => {
  const manual = read('settings').replace(/ +/g, ' ');
  for (const [name, value] of Object.entries(DEFAULT_SETTINGS))
    expect(manual).toContain(`| \`${name}\` | \`${value}\` |`);
  for (const field of Object.keys(FILE_NAME_FIELDS)) expect(manual).toContain(`\`{${field}}\``);
});
