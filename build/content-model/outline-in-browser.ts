import { applySheetsForReading } from '../../src/archive/article/apply-sheets-for-reading.ts';
import { openAssetStore } from '../../src/archive/assets/asset-store.ts';
import { draftOfSnapshot } from '../../src/archive/draft-of-snapshot.ts';
import { useFallbacksForReading } from '../../src/archive/html/use-fallbacks.ts';
import type { PassContext } from '../../src/archive/pass.ts';
import { snapshotOfMarkup } from '../../src/archive/snapshot-of-markup.ts';
import { opinionsOn } from '../../src/extract/article/opinions.ts';
import { outlineOf } from '../../src/extract/article/outline-of.ts';
import { preparePage } from '../../src/extract/article/prepare-page.ts';
import { DEFAULT_PLAN } from '../../src/model/rules/plan.ts';

/** Takes markup the way that a save without a tab does, up to the point where blocks are scored. Gives JSON. */
export async function outlineOfMarkup(html: string, url: string): Promise<string> {
  const context = offlineContext(url);
  const draft = await draftOfSnapshot(snapshotOfMarkup({ html, url, encoding: 'utf-8' }), 0);
  await useFallbacksForReading(draft, context);
  await applySheetsForReading(draft, context);
  preparePage(draft.document);
  return JSON.stringify(outlineOf(draft.document, url, opinionsOn(draft.document, url)).outline);
}

function offlineContext(url: string): PassContext {
  const shared: Pick<PassContext, 'download' | 'report' | 'signal'> = {
    download: () => Promise.resolve({ reason: 'not-found' }),
    report: () => undefined,
    signal: new AbortController().signal,
  };
  return {
    ...shared,
    plan: { ...DEFAULT_PLAN, mode: 'article' },
    assets: openAssetStore({ ...shared, settings: DEFAULT_PLAN.settings }),
    meta: { url, title: '', savedAt: '', encoding: 'utf-8' },
    summary: { removed: 0, unmatched: [], invalid: [], pagesJoined: 0, folded: 0 },
    prunes: true,
    buildFrame: () => Promise.resolve(''),
  };
}
