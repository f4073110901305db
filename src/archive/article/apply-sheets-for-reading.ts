import { MEDIA } from '../../extract/article/prose.ts';
import { FOLDED } from '../../extract/article/unseen.ts';
import { loadSheets } from '../css/load-sheets.ts';
import { pruneRules } from '../css/prune-rules.ts';
import { addStyle, type Draft, select } from '../draft.ts';
import { noFolds, openStyles } from '../folds/folds.ts';
import { writeMeaning } from '../meaning/write-meaning.ts';
import { withStyleProbe } from '../unseen/style-probe.ts';
import type { PassContext } from '../pass.ts';
import { dropUnseen } from '../unseen/drop-unseen.ts';

/** A reading copy has none of the page's CSS. The sheets are read only to tell what they hide and what they mean. */
export async function applySheetsForReading(draft: Draft, context: PassContext): Promise<void> {
  const { assets } = context;
  const fetch: typeof assets.fetch = (reference) => assets.fetch({ ...reference, importance: 'optional' });
  await loadSheets(draft, { ...context, assets: { ...assets, fetch }, report: () => undefined });
  await pruneRules(draft, context);
  await dropUnseen(draft, context);
  for (const [element, { isUndrawn }] of draft.live) if (isUndrawn) addStyle(element, 'display:none');
  for (const part of openStyles(draft.folds).keys()) part.setAttribute(FOLDED, '');
  for (const blank of select(draft, `sp-gap, ${MEDIA}`))
    if (blank.localName === 'sp-gap' || (draft.erased.has(blank) && !blank.querySelector('[id]'))) blank.remove();
  withStyleProbe(draft, ({ styleOf }) => writeMeaning(draft.document.body, styleOf));
  draft.sheets.clear();
  draft.addedSheets.clear();
  draft.folds = noFolds();
}
