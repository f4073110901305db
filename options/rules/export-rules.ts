import { safeName } from '../../src/export/file-name.ts';
import type { Rule } from '../../src/model/rules/rule.ts';
import { serialiseRules } from '../../src/rules/rules-file.ts';
import { downloadByLink } from '../download-by-link.ts';

export function exportRules(rules: readonly Rule[], site = ''): void {
  const content = new Blob([serialiseRules(rules)], { type: 'application/json' });
  downloadByLink(content, `${safeName(`stillpage-rules ${site}`)}.json`);
}
