import * as v from 'valibot';
import { type Rule, RULES_VERSION, RuleSchema, tidyRule } from '../model/rules/rule.ts';
import { type ListReader, parseFilterList, type SkippedLine } from './filter-list.ts';
import { RulesError } from './rules-error.ts';

/** Also matches JSON behind a comment or a code fence, so that such a file gets an error about its JSON. */
const MEANT_AS_JSON = /^(\{|\[\s*[{\]])|"(rules|site)"\s*:/;
const EnvelopeSchema = v.object({ version: v.optional(v.unknown(), RULES_VERSION), rules: v.optional(v.unknown()) });

/** Node cannot check a selector. The browser passes over a bad one when it saves. */
const COMMAND_LINE: ListReader = { browser: 'chromium', isSelector: () => true };

/** One rule a line, which keeps a long list short and its changes easy to compare. */
export function serialiseRules(rules: readonly Rule[]): string {
  const lines = rules.map((rule) => `\n    ${JSON.stringify(tidyRule(rule))}`);
  return `{\n  "version": ${RULES_VERSION},\n  "rules": [${lines.join(',')}\n  ]\n}\n`;
}

/** Reads Stillpage's JSON or an ad blocker's list, of which `skipped` lines were of no use. Throws a RulesError. */
export function parseRulesFile(file: string, reader = COMMAND_LINE): { rules: Rule[]; skipped: SkippedLine[] } {
  const text = file.trim();
  if (!text) throw new RulesError('rulesFileEmpty');
  if (text.includes('\0') || text.includes('\uFFFD')) throw new RulesError('rulesFileNotText');
  if (MEANT_AS_JSON.test(text)) return { rules: listedRules(parseJson(text)).map(parseRule), skipped: [] };
  const list = parseFilterList(file, reader);
  if (list.rules.length === 0) throw new RulesError('rulesFileNoRules');
  return list;
}

/** The unchecked rules in `{ version, rules }`, in a bare list or in a single rule. */
export function listedRules(data: unknown): unknown[] {
  if (Array.isArray(data)) return data;
  const { version, rules } = v.parse(EnvelopeSchema, data);
  if (rules === undefined && Object.keys(RuleSchema.entries).some((field) => Object.hasOwn(data as object, field)))
    return [data];
  if (rules !== undefined && typeof version === 'number' && version > RULES_VERSION)
    throw new RulesError('rulesFileNewer', String(version));
  if (!Array.isArray(rules)) throw new RulesError('rulesFileNoRules');
  if (version !== 1 && version !== RULES_VERSION) throw new RulesError('rulesFileBadVersion', JSON.stringify(version));
  return rules;
}

/** Throws a RulesError that names the rule by its place, and the field at fault. */
export function parseRule(data: unknown, index = 0): Rule {
  const result = v.safeParse(RuleSchema, data);
  if (result.success) return tidyRule(result.output);
  const [issue] = result.issues;
  const [place, field] = [String(index + 1), v.getDotPath(issue)];
  if (!field) throw new RulesError('rulesFileNotARule', place);
  if (issue.expected === 'never') throw new RulesError('rulesFileUnknownField', place, field);
  throw new RulesError('rulesFileBadField', place, field, issue.expected ?? issue.type, issue.received);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new RulesError('rulesFileBadJson', (error as SyntaxError).message);
  }
}
