import { ArrowLeft, Info } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { fileOf } from '../../../src/export/packed-file.ts';
import type { Page } from '../../../src/model/library/library-page.ts';
import { markedText } from '../../../src/model/marks/marks.ts';
import { titleOf } from '../../../src/model/library/page-facts.ts';
import type { Details } from '../../../src/model/archive/packed-archive.ts';
import { loadArchive } from '../../../src/store/library/archives.ts';
import { holds } from '../../../src/store/search/matches.ts';
import { needlesOf, parseQuery } from '../../../src/store/search/query.ts';
import { fold } from '../../../src/store/search/fold.ts';
import { rejectionText } from '../../../src/ui/failure-text.ts';
import { Icon } from '../../../src/ui/icon.tsx';
import { MarksButton, ReaderMarks } from '../../marks/reader-marks.tsx';
import { ActionBar } from '../actions/action-menu.tsx';
import { CopyFrame } from './copy-frame.tsx';
import { FindBar } from './find-bar.tsx';
import { t } from '../../../src/platform/text.ts';
import { PdfFrame } from './pdf-frame.tsx';
import { ReaderHeading } from './reader-heading.tsx';
import { VersionDetails } from './version-details.tsx';
import './reader.css';

interface Opened extends Details {
  file: Blob;
}

async function openVersion(id: number): Promise<Opened | undefined> {
  const packed = await loadArchive(id);
  return packed && { ...packed.details, file: (await fileOf(packed)).file };
}

/** Shows the version with this id, at the first match of the query. `pages` is absent while the library loads. */
export function Reader({ id, query, pages }: { id: number; query: string; pages?: Page[] }): JSX.Element {
  const page = pages?.find(({ versions }) => versions.some((candidate) => candidate.id === id));
  const version = page?.versions.find((candidate) => candidate.id === id);
  const [opened, setOpened] = useState<Opened>();
  const [placeholder, setPlaceholder] = useState(t('libraryLoading'));
  /** The copy's document, once its frame has loaded. */
  const [copy, setCopy] = useState<Document>();
  // One at a time, since two would leave a narrow window no room for the copy.
  const [panel, setPanel] = useState<'marks' | 'details'>();
  const toggleMarks = (isOpen: boolean): void => setPanel(isOpen ? 'marks' : undefined);
  const back = useRef<HTMLAnchorElement>(null);
  const pageId = page?.id;
  useEffect(() => {
    if (opened) return;
    openVersion(id).then(
      (loaded) => (loaded ? setOpened((earlier) => earlier ?? loaded) : setPlaceholder(t('libraryGone'))),
      (error: unknown) => setPlaceholder(rejectionText(error)),
    );
  }, [id, pageId, opened]);
  const hasMatchInMarks = page !== undefined && holds(fold(markedText(page)), needlesOf(parseQuery(query)));
  useEffect(() => {
    if (hasMatchInMarks) setPanel('marks');
  }, [hasMatchInMarks]);
  useLayoutEffect(() => {
    back.current?.focus();
    // Once the list shows again, the focus goes back to this page's card.
    return () => void requestAnimationFrame(() => document.getElementById(`page-${pageId}`)?.focus());
  }, [pageId]);

  return (
    <div class="reader">
      <div class="reader-bar">
        <a class="quiet back" href="#library" ref={back} title={t('libraryBack')}>
          <Icon shape={ArrowLeft} size={18} />
        </a>
        {page && version ? (
          <>
            <ReaderHeading page={page} version={version} query={query} onProblems={() => setPanel('details')} />
            <div class="reader-tools">
              <MarksButton page={page} isOpen={panel === 'marks'} onToggle={toggleMarks} />
              <button
                class="quiet"
                title={t('libraryDetails')}
                aria-expanded={panel === 'details'}
                onClick={() => setPanel(panel === 'details' ? undefined : 'details')}
              >
                <Icon shape={Info} />
                <span>{t('libraryDetails')}</span>
              </button>
              <ActionBar pages={[page]} version={version} />
            </div>
          </>
        ) : (
          <h1>{t('libraryTitle')}</h1>
        )}
      </div>
      {page && version && opened ? (
        <div class="reader-body">
          <div class="reader-copy">
            {copy && query && <FindBar copy={copy} query={query} />}
            {version.meta.type ? (
              <PdfFrame file={opened.file} text={opened.text} query={query} title={titleOf(page)} />
            ) : (
              <CopyFrame html={opened.file} title={titleOf(page)} onLoad={setCopy} />
            )}
          </div>
          <ReaderMarks page={page} version={version} copy={copy} isOpen={panel === 'marks'} onToggle={toggleMarks} />
          {panel === 'details' && <VersionDetails page={page} version={version} {...opened} />}
        </div>
      ) : (
        <p class="empty">{pages && !page ? t('libraryGone') : placeholder}</p>
      )}
    </div>
  );
}
