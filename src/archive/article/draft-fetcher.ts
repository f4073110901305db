import { decodePage } from '../../fetch/decode-page.ts';
import { isFailure } from '../../model/archive/asset.ts';
import { MEGABYTE } from '../../model/rules/settings.ts';
import { draftOfSnapshot } from '../draft-of-snapshot.ts';
import { useFallbacks, useFallbacksForReading } from '../html/use-fallbacks.ts';
import { snapshotOfMarkup } from '../snapshot-of-markup.ts';
import { standInOf } from '../stand-in/report-stand-in.ts';
import type { Draft } from '../draft.ts';
import type { PassContext } from '../pass.ts';
import type { PageFailure } from './gather-pages.ts';

/**
 * After three server errors in a row, Chromium fails an extension's requests to that path unsent, whatever their query:
 * for 700 ms, and 1.4 times as long after each further error. See `extension_throttle_entry.cc` in its source.
 */
const THROTTLE_MS = 700;
const THROTTLE_GROWTH = 1.4;
const LONGEST_THROTTLE_MS = 4000;

/** Reads the further pages of an article or a chapter, one after the other. */
export function draftFetcher(referrer: string, context: PassContext): (url: string) => Promise<Draft | PageFailure> {
  let pauseMs = 0;
  return async (url) => {
    if (pauseMs > 0 && !context.signal.aborted) await new Promise((resolve) => setTimeout(resolve, pauseMs));
    const page = await fetchPage(url, referrer, context);
    const isThrottled =
      'reason' in page && (page.reason === 'server-error' || (pauseMs > 0 && page.reason === 'network'));
    pauseMs = isThrottled ? Math.min(pauseMs * THROTTLE_GROWTH || THROTTLE_MS, LONGEST_THROTTLE_MS) : 0;
    return page;
  };
}

async function fetchPage(url: string, referrer: string, context: PassContext): Promise<Draft | PageFailure> {
  const maxBytes = context.plan.settings.maxPageMegabytes * MEGABYTE;
  const answer = await context.download({ url, kind: 'page', referrer, maxBytes }, context.signal);
  if (isFailure(answer)) return answer;
  const draft = await draftOfSnapshot(snapshotOfMarkup({ ...(await decodePage(answer.body)), url: answer.url }), 0);
  const standIn = await standInOf(draft, { askedFor: url, role: 'further-page' });
  if (standIn) return { reason: 'stand-in', standIn };
  await (context.plan.mode === 'article' ? useFallbacksForReading : useFallbacks)(draft, context);
  return draft;
}
