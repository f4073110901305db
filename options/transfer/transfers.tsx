import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { GivenFile } from '../../src/import/folder.ts';
import { useScreen } from '../library/screen.ts';
import { droppedFiles } from './dropped-files.ts';
import { ExportDialog } from './export-dialog.tsx';
import { ImportPanel } from './import-panel.tsx';
import { TransferReport } from './transfer-report.tsx';
import { closeReport, type Progress, runTransfer, useTransfer } from './transfer-state.ts';
import { t } from '../../src/platform/text.ts';
import './transfer.css';

/** The buttons to import, back up and export, with their progress and their report. */
export function Transfers(): JSX.Element {
  const { progress, report } = useTransfer();
  const { catalogue, showDialog } = useScreen();
  const [isOpen, setOpen] = useState(false);
  const [fetchesBookmarks, setFetching] = useState(true);
  const importButton = useRef<HTMLButtonElement>(null);
  const focusImportButton = (): void => importButton.current?.focus();
  const close = (): void => {
    setOpen(false);
    focusImportButton();
  };
  const start = (files: GivenFile[] | Promise<GivenFile[]>): void => {
    close();
    void runTransfer(async (tasks, show) => tasks.importGiven(show, await files, fetchesBookmarks));
  };
  const exportBookmarks = (withNotes: boolean): void => void runTransfer((tasks) => tasks.exportBookmarks(withNotes));
  const askToExport = (): void => {
    const notes = catalogue?.all.filter((page) => page.notes.length > 0).length ?? 0;
    if (notes > 0 && !progress) showDialog(<ExportDialog notes={notes} onExport={exportBookmarks} />);
    else exportBookmarks(false);
  };
  const isDragging = useDrop(start);
  // A disabled button would lose the focus.
  const whileBusy = { 'aria-disabled': progress !== undefined };

  return (
    <>
      <div class="row transfer-buttons">
        <button
          ref={importButton}
          aria-expanded={isOpen}
          {...whileBusy}
          onClick={() => setOpen(!isOpen && !progress)}
          onKeyDown={({ key }) => key === 'Escape' && close()}
        >
          {t('transferImport')}
        </button>
        <button {...whileBusy} onClick={() => void runTransfer((tasks, show) => tasks.backUpLibrary(show))}>
          {t('transferBackUp')}
        </button>
        <button {...whileBusy} onClick={askToExport}>
          {t('transferExport')}
        </button>
      </div>
      <ImportPanel
        isShown={(isOpen || isDragging) && !progress}
        isDragging={isDragging}
        fetchesBookmarks={fetchesBookmarks}
        onFetching={setFetching}
        onFiles={start}
        onClose={close}
      />
      {progress && <TransferProgress {...progress} onStopped={focusImportButton} />}
      {report && (
        <TransferReport
          report={report}
          onClose={() => {
            closeReport();
            focusImportButton();
          }}
        />
      )}
    </>
  );
}

function TransferProgress({ text, share, stop, onStopped }: Progress & { onStopped: () => void }): JSX.Element {
  return (
    <section class="notice row transfer-progress">
      <label class="grow stack">
        <span class="one-line">{text}</span>
        {share === undefined ? <progress /> : <progress value={share} />}
      </label>
      {stop && (
        <button
          onClick={() => {
            stop();
            onStopped();
          }}
        >
          {t('transferStop')}
        </button>
      )}
    </section>
  );
}

/** Takes files that are dropped anywhere on the page. Gives whether some are being dragged over it. */
function useDrop(onFiles: (files: Promise<GivenFile[]>) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  const latest = useRef(onFiles);
  latest.current = onFiles;
  useEffect(() => {
    const listening = new AbortController();
    // A picture that is dragged within the page, such as a card's thumbnail, counts as a file too.
    let isFromPage = false;
    for (const type of ['dragstart', 'dragend'])
      addEventListener(type, () => (isFromPage = type === 'dragstart'), listening);
    const onDrag = (event: DragEvent): void => {
      if (isFromPage || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      const hasLeftWindow = event.type === 'dragleave' && event.relatedTarget === null;
      setDragging(event.type !== 'drop' && !hasLeftWindow);
      if (event.type === 'drop') latest.current(droppedFiles(event.dataTransfer));
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);
  return isDragging;
}
