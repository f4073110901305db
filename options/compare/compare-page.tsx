import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { comparisonAddress, type Step } from '../../src/model/automatic/comparison.ts';
import type { Page } from '../../src/model/library/library-page.ts';
import { titleOf } from '../../src/model/library/page-facts.ts';
import { libraryChannel } from '../../src/platform/library-channel.ts';
import { formatNumber, t } from '../../src/platform/text.ts';
import { loadOutline } from '../../src/store/library/archives.ts';
import { loadPages } from '../../src/store/library/pages.ts';
import { addParts } from '../../src/store/library/watched-parts.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import { formatMoment } from '../../src/ui/format-time.ts';
import { Trouble, useTrouble } from '../../src/ui/trouble.tsx';
import { useRecords } from '../../src/ui/use-records.ts';
import { PartList } from '../automatic/part-list.tsx';
import { readerAddress } from '../library/reader/reader-address.ts';
import { Changes } from './changes.tsx';
import { comparisonFile } from './comparison-file.tsx';
import { ComparisonTools } from './comparison-tools.tsx';
import { loadComparison, type LoadedComparison, type Side } from './load-comparison.ts';
import './changes.css';
import './compare-page.css';

/** Compares the archives of `#compare/<before>/<after>`. */
export function ComparePage(): JSX.Element {
  const { records: pages, failure } = useRecords('pages', loadPages);
  const { trouble, fail } = useTrouble();
  const [beforeId = 0, afterId = 0] = location.hash
    .split('/')
    .slice(1)
    .map((id) => Number(id) || 0);
  const [sides, setSides] = useState<(Side | undefined)[]>();
  useEffect(() => {
    if (pages) Promise.all([beforeId, afterId].map((id) => sideWith(id, pages))).then(setSides, fail);
    // oxlint-disable-next-line exhaustive-deps -- `fail` only sets a state.
  }, [beforeId, afterId, pages]);

  if (failure || trouble) return <Trouble text={failure ? failureInWords(failure) : trouble} />;
  if (!pages || !sides) return <p class="empty">{t('compareLoading')}</p>;
  const [before, after] = sides;
  if (!before || !after) {
    return (
      <p class="empty">
        {t('compareGone')} <a href="#library">{t('compareLibrary')}</a>
      </p>
    );
  }
  const page = pageWith(after.id, pages) ?? pageWith(before.id, pages);
  const title = page ? titleOf(page) : after.meta.title || after.meta.url;
  const choice = (side: ChoiceProps['side'], chosen: Side, addressOf: ChoiceProps['addressOf']): JSX.Element => (
    <VersionChoice {...{ side, chosen, addressOf }} listed={page?.versions ?? []} canOpen={chosen.mode !== undefined} />
  );
  return (
    <div class="comparison">
      <header class="stack">
        <p class="muted">{t('compareTitle')}</p>
        <h1 dir="auto">{title}</h1>
        <div class="row versions">
          {choice('Before', before, (id) => comparisonAddress(id, after.id))}
          {choice('After', after, (id) => comparisonAddress(before.id, id))}
        </div>
      </header>
      {page && <PartList page={page} />}
      <Compared key={`${before.id} ${after.id}`} before={before} after={after} page={page} title={title} />
    </div>
  );
}

function pageWith(versionId: number, pages: Page[]): Page | undefined {
  return pages.find(({ versions }) => versions.some(({ id }) => id === versionId));
}

async function sideWith(id: number, pages: Page[]): Promise<Side | undefined> {
  const listed = pageWith(id, pages)?.versions.find((version) => version.id === id);
  const meta = listed ? undefined : (await loadOutline(id))?.record.meta;
  return listed ?? (meta && { id, meta });
}

interface ChoiceProps {
  side: 'Before' | 'After';
  listed: Side[];
  chosen: Side;
  /** The reader opens only what a page lists. */
  canOpen: boolean;
  addressOf: (id: number) => string;
}

function VersionChoice({ side, listed, chosen, canOpen, addressOf }: ChoiceProps): JSX.Element {
  const versions = listed.some(({ id }) => id === chosen.id) ? listed : [...listed, chosen];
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
              {place < listed.length && `${formatNumber(place + 1)} · `}
              {formatMoment(version.meta.savedAt)}
            </option>
          ))}
        </select>
      </label>
      {canOpen && <a href={readerAddress(chosen.id)}>{t('compareRead')}</a>}
    </div>
  );
}

interface ComparedProps {
  before: Side;
  after: Side;
  page: Page | undefined;
  title: string;
}

function Compared({ before, after, page, title }: ComparedProps): JSX.Element {
  const [comparison, setComparison] = useState<LoadedComparison>();
  const { trouble, fail, act } = useTrouble();
  useEffect(() => {
    let isWanted = true;
    loadComparison(before, after, page).then((loaded) => isWanted && setComparison(loaded), fail);
    return () => void (isWanted = false);
    // oxlint-disable-next-line exhaustive-deps -- A version never changes, and another pair has another key.
  }, [JSON.stringify(page?.watchedParts)]);
  const changes = useMemo(() => {
    if (!comparison) return undefined;
    const ignore = page && ((steps: Step[]): void => act(addParts(page.id, 'ignored', comparison.partsOf(steps))));
    return <Changes comparison={comparison} onIgnore={ignore} />;
    // oxlint-disable-next-line exhaustive-deps -- A long comparison is slow to draw.
  }, [comparison, page?.id]);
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
