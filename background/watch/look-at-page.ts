import { excerptOf } from '../../src/compare/excerpt.ts';
import { type Finding, MOST_LISTED_CHANGES, type News, type Watch } from '../../src/model/automatic/watch.ts';
import { failureOfStandIn } from '../../src/model/failure.ts';
import type { SaveRequest } from '../../src/model/save.ts';
import type { Kept } from '../../src/store/library/keep-save.ts';
import type { Compared } from '../save/compare-with-last.ts';
import type { Copy } from '../save/keep-copy.ts';

const LONGEST_QUOTED_PAGE = 400;

export function requestFor({ url, versionId: since }: Watch): SaveRequest {
  return {
    source: { url },
    purpose: 'background',
    mode: 'page',
    formats: ['html'],
    trigger: 'watch',
    ifChanged: { since },
  };
}

/** The first look only sees where things stand: a copy from the user's own tab may differ from it in many ways. */
export function findingOf(watch: Watch, { meta, problems, packed, kept, compared }: Copy): Finding {
  const changed = kept && !kept.isUnchanged && compared?.changes.length ? newsOf(compared, kept) : undefined;
  const failure = failureOfStandIn(problems);
  if (failure) {
    const { text } = packed.details;
    const words = text.length <= LONGEST_QUOTED_PAGE ? text.replaceAll('\n', ' · ') : undefined;
    return { failure, standInId: kept?.listed?.version.id, words, news: changed };
  }
  const news = watch.versionId === undefined ? undefined : changed;
  // A change that one look took for noise, as when a cache gave its second load the old page, is found by the next.
  const isAsBefore = !kept || (kept.isUnchanged && compared?.changes.length === 0);
  const versionId = isAsBefore ? compared?.since : kept.archiveId;
  return { title: meta.title, versionId, lostParts: compared?.lostParts, news };
}

function newsOf({ since, changes }: Compared, { archiveId: to, listed }: Kept): News {
  const isNewPage = listed?.changes === undefined;
  return {
    kind: 'changed',
    from: isNewPage ? to : since,
    to,
    changes: changes.slice(0, MOST_LISTED_CHANGES).map(excerptOf),
    count: changes.length,
  };
}
