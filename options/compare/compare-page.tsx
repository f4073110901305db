import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { comparisonAddress } from '../../src/model/automatic/comparison.ts';
import type { Page, Version } from '../../src/model/library/library-page.ts';
import { titleOf } from '../../src/model/library/page-facts.ts';
import { libraryChannel } from '../../src/platform/library-channel.ts';
import { formatNumber, t } from '../../src/platform/text.ts';
import { loadPages } from '../../src/store/library/pages.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import { formatMoment } from '../../src/ui/format-time.ts';
import { Trouble, useTrouble } from '../../src/ui/trouble.tsx';
import { useRecords } from '../../src/ui/use-records.ts';
import { readerAddress } from '../library/reader/reader-address.ts';
import { Changes } from './changes.tsx';
import { comparisonFile } from './comparison-file.tsx';
import { ComparisonTools } from './comparison-tools.tsx';
import { loadComparison, type LoadedComparison } from './load-comparison.ts';
import './changes.css';
import './compare-page.css';

/** Compares the versions of `#compare/<before>/<after>`. */
export function ComparePage(): JSX.Element {
  const { records: pages, failure } = useRecords('pages', loadPages);
  const [beforeId, afterId] = location.hash.split('/').slice(1).map(Number);
  const pageWith = (id?: number): Page | undefined =>
    pages?.find(({ versions }) => versions.some((one) => one.id === id));
  const page = pageWith(afterId);
  const before = pageWith(beforeId)?.versions.find(({ id }) => id === beforeId);
  const after = page?.versions.find(({ id }) => id === afterId);
  if (failure) return <Trouble text={failureInWords(failure)} />;
  if (!pages) return <p class="empty">{t('compareLoading')}</p>;
  if (!page || !before || !after) {
    return (
      <p class="empty">
        {t('compareGone')} <a href="#library">{t('compareLibrary')}</a>
      </p>
    );
  }
  return (
    <div class="comparison">
      <header class="stack">
        <p class="muted">{t('compareTitle')}</p>
        <h1 dir="auto">{titleOf(page)}</h1>
        <div class="row versions">
          <VersionChoice
            side="Before"
            page={page}
            chosen={before}
            addressOf={(id) => comparisonAddress(id, after.id)}
          />
          <VersionChoice side="After" page={page} chosen={after} addressOf={(id) => comparisonAddress(before.id, id)} />
        </div>
      </header>
      <Compared key={`${before.id} ${after.id}`} before={before} after={after} title={titleOf(page)} />
    </div>
  );
}

interface ChoiceProps {
  side: 'Before' | 'After';
  page: Page;
  chosen: Version;
  addressOf: (id: number) => string;
}

function VersionChoice({ side, page, chosen, addressOf }: ChoiceProps): JSX.Element {
  // A page that has moved to another address has its earlier versions there.
  const versions = page.versions.includes(chosen) ? page.versions : [chosen, ...page.versions];
  const Tag = side === 'Before' ? 'del' : 'ins';
  return (
    <div class="row">
      <label class="row">
        <Tag>{t(`compare${side}`)}</Tag>
        <select
          value={chosen.id}
          onChange={({ currentTarget }) => location.replace(addressOf(Number(currentTarget.value)))}
        >
          {versions.map((version, place) => (
            <option key={version.id} value={version.id}>
              {formatNumber(place + 1)} · {formatMoment(version.meta.savedAt)}
            </option>
          ))}
        </select>
      </label>
      <a href={readerAddress(chosen.id)}>{t('compareRead')}</a>
    </div>
  );
}

function Compared({ before, after, title }: { before: Version; after: Version; title: string }): JSX.Element {
  const [comparison, setComparison] = useState<LoadedComparison>();
  const { trouble, fail } = useTrouble();
  // oxlint-disable-next-line exhaustive-deps -- A version never changes, and another pair has another key.
  useEffect(() => void loadComparison(before, after).then(setComparison, fail), []);
  const changes = useMemo(() => comparison && <Changes comparison={comparison} />, [comparison]);
  return (
    <>
      {comparison && (
        <ComparisonTools
          changes={comparison.changes}
          onDownload={() => void libraryChannel.call('download', comparisonFile(comparison, title)).catch(fail)}
        />
      )}
      <Trouble text={trouble} />
      {changes ?? (!trouble && <p class="empty">{t('compareLoading')}</p>)}
    </>
  );
}
