import { Fragment, type JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type messages from '../../_locales/en/library.json';
import { FORMATS } from '../../src/model/archive.ts';
import type { LibraryEntry, LibraryPage } from '../../src/model/library-page.ts';
import { texts } from '../../src/platform/text.ts';
import { loadEntry } from '../../src/store/pages.ts';
import { formatBytes } from '../../src/ui/format-bytes.ts';
import { formatMoment } from '../../src/ui/format-time.ts';
import { rejectionText } from '../../src/ui/job-failure-text.ts';
import { ProblemList } from '../../src/ui/problem-list.tsx';
import { type Catalogue, titleOf } from './catalogue.ts';
import { CopyFrame } from './copy-frame.tsx';
import type { Notify } from './notices.tsx';
import { PageActions } from './page-actions.tsx';

const { t } = texts<typeof messages>();

export function Reader({ id, catalogue, notify }: { id: number; catalogue?: Catalogue; notify: Notify }): JSX.Element {
  const page = catalogue?.pages.find((candidate) => candidate.id === id);
  const [entry, setEntry] = useState<LibraryEntry>();
  const [absence, setAbsence] = useState(t('libraryLoading'));
  const back = useRef<HTMLAnchorElement>(null);
  const isListed = page !== undefined;
  useEffect(() => {
    loadEntry(id).then(
      (loaded) => {
        setEntry(loaded);
        if (!loaded) setAbsence(t('libraryGone'));
      },
      (error: unknown) => setAbsence(rejectionText(error)),
    );
  }, [id, isListed]);
  useLayoutEffect(() => {
    back.current?.focus();
    // After the list has come back, this returns the reader to their place in it.
    return () => void requestAnimationFrame(() => document.getElementById(`page-${id}`)?.focus());
  }, [id]);

  return (
    <div class="reader">
      <div class="stack reader-bar">
        <div class="row">
          <a href="#library" ref={back}>
            {t('libraryBack')}
          </a>
          <h1 class="grow one-line" dir="auto">
            {page ? titleOf(page) : t('libraryTitle')}
          </h1>
        </div>
        {page && entry && <Controls page={page} entry={entry} versions={catalogue?.versionsOf(page)} notify={notify} />}
      </div>
      {page && entry ? <CopyFrame html={entry.html} title={titleOf(page)} /> : <p class="empty">{absence}</p>}
    </div>
  );
}

interface ControlsProps {
  page: LibraryPage;
  entry: LibraryEntry;
  versions?: LibraryPage[];
  notify: Notify;
}

function Controls({ page, entry, versions = [], notify }: ControlsProps): JSX.Element {
  const formats = [...FORMATS, ...(entry.original ? (['original'] as const) : [])];
  const [chosen, setChosen] = useState(0);
  const [detailed, setDetailed] = useState(false);
  return (
    <>
      <PageActions page={page} notify={notify} format={formats[chosen]}>
        {versions.length > 1 ? (
          <select
            aria-label={t('libraryVersions')}
            value={page.id}
            onChange={({ currentTarget }) => location.replace(`#library/${currentTarget.value}`)}
          >
            {versions.map(({ id, meta }, index) => (
              <option key={id} value={id}>
                {t('libraryVersion', index + 1, versions.length)} · {formatMoment(meta.savedAt)}
              </option>
            ))}
          </select>
        ) : (
          <span class="muted">{formatMoment(page.meta.savedAt)}</span>
        )}
        <button class="link" aria-expanded={detailed} onClick={() => setDetailed(!detailed)}>
          {t('libraryDetails')}
        </button>
        {page.status === 'incomplete' && <span class="warn">{t('libraryIncomplete')}</span>}
        <select
          class="format"
          aria-label={t('libraryFormat')}
          onChange={({ currentTarget }) => setChosen(currentTarget.selectedIndex)}
        >
          {formats.map((format) => (
            <option key={format}>{t(`libraryFormat_${format}`)}</option>
          ))}
        </select>
      </PageActions>
      {detailed && <Details page={page} problems={entry.problems} />}
    </>
  );
}

function Details({ page, problems }: { page: LibraryPage } & Pick<LibraryEntry, 'problems'>): JSX.Element {
  const { url, meta, lastSavedAt } = page;
  const facts = [
    ['libraryAskedFor', <Address url={url} />],
    ['libraryLedTo', meta.url !== url && <Address url={meta.url} />],
    ['libraryFirstSaved', formatMoment(meta.savedAt)],
    ['libraryLastSaved', lastSavedAt !== meta.savedAt && formatMoment(lastSavedAt)],
    ['libraryStatus', page.httpStatus],
    ['libraryEncoding', meta.encoding],
    ['libraryBytes', formatBytes(page.bytes)],
    ['libraryChecksum', page.checksum],
  ] as const;
  return (
    <div class="stack page-details" role="group" aria-label={t('libraryDetails')} tabIndex={0}>
      <dl class="small">
        {facts
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <Fragment key={name}>
              <dt class="muted">{t(name)}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
      </dl>
      {problems.length > 0 && <ProblemList problems={problems} />}
    </div>
  );
}

function Address({ url }: { url: string }): JSX.Element {
  return (
    <a href={/^https?:/.test(url) ? url : undefined} target="_blank" rel="noreferrer">
      {url}
    </a>
  );
}
