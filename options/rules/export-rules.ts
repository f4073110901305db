import { safeName } from '../../src/export/file-name.ts';
import type { Rule } from '../../src/model/rules/rule.ts';
import { serialiseRules } from '../../src/rules/rules-file.ts';

export function exportRules(rules: readonly Rule[], site = ''): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([serialiseRules(rules)], { type: 'application/json' }));
  link.download = `${safeName(`stillpage-rules ${site}`)}.json`;
  link.click();
  URL.revokeObjectURL(link.href);
}
