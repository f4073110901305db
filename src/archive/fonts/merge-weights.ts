import { forEachDeclarationOf } from '../css/declarations-of.ts';
import { type CssItem, type CssRule, forEachRule, isRule, splitDeclaration, valueIn } from '../css/parse-sheet.ts';
import { editSheets } from '../css/sheet-owners.ts';
import type { Draft } from '../draft.ts';
import type { Pass } from '../pass.ts';
import { faceOfRule } from './font-face.ts';

/** What `normal`, `bold`, `lighter` and `bolder` can come to. */
const KEYWORD_WEIGHTS = [100, 400, 700, 900];

/** The faces of a family at one weight: several where they divide the characters among them. */
interface WeightGroup {
  lightest: number;
  heaviest: number;
  rules: CssRule[];
  /** All that the faces say but their weight. */
  files: string;
}

/** Font services name one variable font once for each weight. As one face with a range of weights, it is stored once. */
export const mergeWeights: Pass = (draft) => {
  const faces: CssRule[] = [];
  for (const rules of draft.sheets.values()) forEachRule(rules, (rule) => rule.at === 'font-face' && faces.push(rule));
  if (faces.length < 2) return;
  const unconditional = new Set([...draft.sheets.values()].flat());
  const asked = weightsAskedFor(draft);
  const successors = new Map<CssItem, CssRule[]>();

  for (const family of Map.groupBy(faces, familyAndStyleOf).values()) {
    if (!family.every((rule) => unconditional.has(rule))) continue;
    let run: WeightGroup | undefined;
    for (const group of weightGroupsOf(family)) {
      const from = run?.heaviest ?? 0;
      // Text at a weight between the two is set in the nearer one, and in a range it would get its own.
      if (run?.files !== group.files || asked.some((weight) => weight > from && weight < group.lightest)) {
        run = group;
        continue;
      }
      run.heaviest = Math.max(from, group.heaviest);
      const range = `font-weight:${run.lightest} ${run.heaviest}`;
      for (const rule of run.rules) successors.set(rule, [{ ...rule, block: [...withoutWeight(rule), range] }]);
      for (const rule of group.rules) successors.set(rule, []);
    }
  }
  if (successors.size > 0)
    editSheets(draft, (rules) => rules.flatMap((item): CssItem | CssItem[] => successors.get(item) ?? item));
};

function familyAndStyleOf(rule: CssRule): string {
  const { family, italic } = faceOfRule(rule);
  return `${italic} ${family}`;
}

function weightGroupsOf(family: CssRule[]): WeightGroup[] {
  const byWeight = Map.groupBy(family, (rule) => faceOfRule(rule).weights.join());
  const groups = Array.from(byWeight.values(), (rules) => {
    const [lightest, heaviest] = faceOfRule(rules[0] as CssRule).weights;
    const files = [...new Set(rules.map((rule) => withoutWeight(rule).join(';')))].join('}');
    return { lightest, heaviest, rules, files };
  });
  // A face that states no weight takes every weight that its file has.
  const isStated = (rule: CssRule): boolean => /^(\d|normal|bold)/.test(valueIn(rule, 'font-weight') ?? '');
  return family.every(isStated) ? groups.sort((one, other) => one.lightest - other.lightest) : [];
}

function withoutWeight({ block = [] }: CssRule): string[] {
  return block.filter((item): item is string => !isRule(item) && splitDeclaration(item)[0] !== 'font-weight');
}

function weightsAskedFor(draft: Draft): number[] {
  const weights = new Set([...KEYWORD_WEIGHTS, ...(draft.snapshot.live?.fonts.uses ?? []).map(({ weight }) => weight)]);
  forEachDeclarationOf(draft, (declaration, { rule }) => {
    if (rule?.at === 'font-face' || !/^(font(-weight)?\s*:|--)/i.test(declaration)) return;
    for (const weight of splitDeclaration(declaration)[1].match(/(?<![^\s,(])\d{3}(?![^\s!)])/g) ?? [])
      weights.add(Number(weight));
  });
  return [...weights];
}
