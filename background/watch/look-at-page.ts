import { excerptOf } from '../../src/model/automatic/excerpt.ts';
import type { Finding, News, Watch } from '../../src/model/automatic/watch.ts';
import type { SaveRequest } from '../../src/model/save.ts';
import type { Compared } from '../save/compare-with-last.ts';
import type { Copy } from '../save/keep-copy.ts';

const EXCERPTS = 3;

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
export function findingOf(watch: Watch, { meta, kept, compared }: Copy): Finding {
  const isNews = kept && !kept.isUnchanged && watch.versionId !== undefined && compared && compared.changes.length > 0;
  const news = isNews ? newsOf(compared, kept.archiveId) : undefined;
  return { title: meta.title, versionId: kept?.archiveId ?? compared?.since, news };
}

function newsOf({ since, changes }: Compared, to: number): News {
  return {
    kind: 'changed',
    from: since,
    to,
    changes: changes.slice(0, EXCERPTS).map(excerptOf),
    count: changes.length,
  };
}
