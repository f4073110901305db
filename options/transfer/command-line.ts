/** The page that `stillpage import` opens. Its files come through the input, so that none is copied to get here. */
import { tallyOf } from '../../src/model/library/imported.ts';
import type { ImportScope } from '../../src/platform/command-line.ts';
import { importAndMergeRules } from './import-and-merge-rules.ts';

(globalThis as ImportScope).importChosenFiles = async ({ given, fetchesBookmarks }) => {
  const chosen = [...(document.querySelector('input')?.files ?? [])];
  const files = chosen.map((file, place) => ({ path: file.name, ...given[place], file }));
  const { rulesToReview, ruleFiles: _, ...imported } = await importAndMergeRules(files, { fetchesBookmarks });
  return JSON.stringify({ ...imported, tally: tallyOf(imported.items), hasOtherRules: rulesToReview !== undefined });
};
