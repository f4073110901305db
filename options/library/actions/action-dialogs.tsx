import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Format, FORMATS } from '../../../src/model/archive/archive.ts';
import { count, t } from '../../../src/platform/text.ts';
import type { Page } from '../../../src/model/library/library-page.ts';
import { shownVersion } from '../../../src/model/library/versions.ts';
import { watchChannel } from '../../../src/platform/watch-channel.ts';
import { loadOutline } from '../../../src/store/library/archives.ts';
import { erasePages } from '../../../src/store/library/bin.ts';
import { MarksTick } from '../../../src/ui/marks/marks-tick.tsx';
import { Dialog } from '../dialog.tsx';
import { marksInFiles } from './marks-in-files.ts';
import { downloadPages, idsOf, watchIdsOf } from './page-tasks.ts';
import { type ActionContext, reportFailure } from '../screen.ts';

export function EraseDialog({ pages }: { pages: Page[] }): JSX.Element {
  const [watchIds, setWatchIds] = useState<number[]>([]);
  const [stopsWatching, setStopsWatching] = useState(false);
  useEffect(() => void watchIdsOf(pages).then(setWatchIds, console.error), [pages]);
  const erase = async (): Promise<void> => {
    if (stopsWatching) await watchChannel.call('remove', watchIds);
    await erasePages(idsOf(pages));
  };
  return (
    <Dialog title={count('libraryEraseAsk', pages.length)} confirm={t('libraryErase')} isDangerous onConfirm={erase}>
      <p>{t('libraryEraseWarning')}</p>
      {watchIds.length > 0 && (
        <label class="row">
          <input type="checkbox" checked={stopsWatching} onChange={() => setStopsWatching(!stopsWatching)} />
          <span class="grow">{t('libraryEraseWatched')}</span>
        </label>
      )}
    </Dialog>
  );
}

export function FormatDialog({ context }: { context: ActionContext }): JSX.Element {
  const { pages, notify, version = shownVersion(pages[0]) } = context;
  const [format, setFormat] = useState<Format | 'original'>('html');
  const [withMarks, setWithMarks] = useState(true);
  const [hasOriginal, setHasOriginal] = useState(false);
  useEffect(() => {
    if (pages.length > 1 || !version) return;
    loadOutline(version.id).then((outline) => setHasOriginal(outline?.record.original !== undefined), console.error);
  }, [pages, version]);
  const marks = format === 'original' ? 0 : marksInFiles(context, format);
  return (
    <Dialog
      title={t('libraryFormat')}
      confirm={t('libraryDownload')}
      onConfirm={() => reportFailure(downloadPages(context, format, withMarks && marks > 0), notify)}
    >
      {[...FORMATS, ...(hasOriginal ? (['original'] as const) : [])].map((choice) => (
        <label key={choice} class="row">
          <input type="radio" name="format" checked={choice === format} onChange={() => setFormat(choice)} />
          {choice === 'original' ? t('libraryFormat_original') : t(`format_${choice}`)}
        </label>
      ))}
      <MarksTick amount={marks} isTicked={withMarks} onChange={setWithMarks} />
    </Dialog>
  );
}
