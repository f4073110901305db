import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type messages from '../../_locales/en/library.json';
import { texts } from '../../src/platform/text.ts';
import type { Highlighted } from '../../src/store/query.ts';
import { type Found, type Hit, search } from '../../src/store/search.ts';
import { indexReader } from '../../src/store/word-index.ts';
import { formatBytes } from '../../src/ui/format-bytes.ts';
import { formatDate } from '../../src/ui/format-time.ts';
import { rejectionText } from '../../src/ui/job-failure-text.ts';
import { type Catalogue, filtered, type Filters, hostOf } from './catalogue.ts';
import type { Notify } from './notices.tsx';
import { PageActions } from './page-actions.tsx';

const { t, count } = texts<typeof messages>();

const HITS_AT_ONCE = 20;

interface Props {
  catalogue: Catalogue;
  filters: Filters;
  notify: Notify;
}

export function Results({ catalogue, filters, notify }: Props): JSX.Element {
  const [found, setFound] = useState<Found & { filters: Filters }>();
  const [more, setMore] = useState({ filters, limit: HITS_AT_ONCE });
  const limit = more.filters === filters ? more.limit : HITS_AT_ONCE;
  const reader = useMemo(indexReader, [catalogue]);
  useEffect(() => {
    const stale = new AbortController();
    // A search reports the same failure.
    reader.preload(stale.signal).catch(() => undefined);
    return () => stale.abort();
  }, [reader]);
  // An ordinary effect would wait for the next frame.
  useLayoutEffect(() => {
    const stale = new AbortController();
    search(filters.query, filtered(catalogue.pages, filters), limit, { signal: stale.signal, reader }).then(
      (latest) => stale.signal.aborted || setFound({ ...latest, filters }),
      (error: unknown) => stale.signal.aborted || notify({ text: rejectionText(error), bad: true }),
    );
    return () => stale.abort();
  }, [catalogue, filters, limit, notify, reader]);

  if (!found) return <p class="empty">{t('libraryLoading')}</p>;
  const { hits, total, exact } = found;
  const isNarrowed = Object.values(found.filters).some(Boolean);
  return (
    <section class="stack results" aria-busy={found.filters !== filters}>
      <p class={total ? 'small muted' : 'empty'} role="status">
        {total === 0 && t('libraryNothingFound')}
        {total > 0 && isNarrowed && (exact ? count('libraryFound', total) : t('libraryFoundUpTo', total))}
      </p>
      <ul class="plain-list stack">
        {hits.map((hit) => (
          <Result key={hit.page.id} hit={hit} catalogue={catalogue} notify={notify} />
        ))}
      </ul>
      {total > hits.length && (
        <button onClick={() => setMore({ filters, limit: limit * 2 })}>{t('libraryMore')}</button>
      )}
    </section>
  );
}

function Result({ hit, catalogue, notify }: { hit: Hit } & Omit<Props, 'filters'>): JSX.Element {
  const { page } = hit;
  const versions = catalogue.versionsOf(page);
  const facts = [
    hostOf(page),
    formatDate(page.lastSavedAt),
    page.lastSavedAt !== page.meta.savedAt && t('libraryUnchanged', formatDate(page.meta.savedAt)),
    page.mode !== 'page' && t(`libraryMode_${page.mode}`),
    versions.length > 1 && t('libraryVersion', versions.findIndex(({ id }) => id === page.id) + 1, versions.length),
    formatBytes(page.bytes),
  ];
  return (
    <li class="card stack">
      <h2 class="one-line" dir="auto">
        <a id={`page-${page.id}`} href={`#library/${page.id}`} title={page.meta.url}>
          {page.meta.title.trim() ? <Marked pieces={hit.title} /> : page.meta.url}
        </a>
      </h2>
      <p class="snippet" dir="auto">
        <Marked pieces={hit.snippet} />
      </p>
      <PageActions page={page} notify={notify}>
        <span class="muted">{facts.filter(Boolean).join(' · ')}</span>
        {page.status === 'incomplete' && <span class="warn">{t('libraryIncomplete')}</span>}
      </PageActions>
    </li>
  );
}

function Marked({ pieces }: { pieces: Highlighted }): JSX.Element {
  return <>{pieces.map(({ text, marked }, index) => (marked ? <mark key={index}>{text}</mark> : text))}</>;
}
