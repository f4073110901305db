import { CircleAlert, CircleCheck } from 'lucide';
import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import { reasonText } from '../src/archive/problem-text.ts';
import { type Problem, standInProblem } from '../src/model/archive/problem.ts';
import type { TabRequest, SaveState } from '../src/model/save.ts';
import { saveChannel } from '../src/platform/save-channel.ts';
import { count, t } from '../src/platform/text.ts';
import { EarlierCopyStands } from '../src/ui/earlier-copy-stands.tsx';
import { formatBytes } from '../src/ui/format-bytes.ts';
import { Icon } from '../src/ui/icon.tsx';
import { ProblemList } from '../src/ui/problem-list.tsx';
import { useTrouble } from '../src/ui/trouble.tsx';
import { useFocus } from '../src/ui/use-focus.ts';
import { useFileGone } from './use-file-gone.ts';

type Saved = Extract<SaveState, { status: 'saved' }>;

/** Green, or amber with what is lost. What the copy lacks through no fault of its own is folded away. */
export function SavedResult({ saved }: { saved: Saved }): JSX.Element {
  const { fileName, downloadId, archiveId } = saved;
  const { trouble, act } = useTrouble();
  const isDownloaded = fileName !== '';
  const isFileGone = useFileGone(isDownloaded ? downloadId : undefined);
  const hasFile = isDownloaded && !isFileGone;
  const firstAction = useFocus();
  const lost = problemsOf(saved, 'lost');
  const standIn = standInProblem(lost);
  const missing = lost.filter((problem) => problem !== standIn);
  const isAcceptable = standIn !== undefined && archiveId !== undefined;
  const headline = headlineOf(lost);
  const remedy = remedyFor(saved);

  const open = (): Promise<unknown> =>
    hasFile
      ? browser.downloads.open(downloadId)
      : browser.tabs.create({ url: `/options/index.html#library/${archiveId}` });
  const downloadButton = (
    <button onClick={() => act(saveChannel.call('downloadAgain', saved.request))}>
      {t(isDownloaded ? 'popupDownloadAgain' : 'deliveriesDownload')}
    </button>
  );

  return (
    <div class={`notice stack result ${lost.length > 0 ? 'warn' : 'good'}`}>
      <div role="status">
        <b class="headline">
          <Icon shape={lost.length > 0 ? CircleAlert : CircleCheck} size={18} />
          {headline}
        </b>
        {standIn && <p>{reasonText(standIn, t)}</p>}
        {isAcceptable && <EarlierCopyStands versionId={archiveId} />}
        <Whereabouts saved={saved} isFileGone={isFileGone} />
        <p class="small">{factsOf(saved).join(' · ')}</p>
      </div>
      {missing.length > 0 && <Problems problems={missing} label={headline} />}
      <div class="row">
        {(hasFile || archiveId !== undefined) && (
          <button ref={firstAction} onClick={() => act(open())}>
            {t(hasFile ? 'popupOpen' : 'popupOpenInLibrary')}
          </button>
        )}
        {hasFile ? (
          <button onClick={() => act(browser.downloads.show(downloadId))}>{t('popupShow')}</button>
        ) : (
          downloadButton
        )}
        {lost.length > 0 && (
          <button onClick={() => act(saveChannel.call('start', remedy.request))}>{remedy.label}</button>
        )}
      </div>
      {isAcceptable && (
        <button onClick={() => act(saveChannel.call('accept', saved.request.tabId))}>{t('libraryAccept')}</button>
      )}
      {trouble && <p role="alert">{trouble}</p>}
      <Details saved={saved} downloadButton={hasFile ? downloadButton : undefined} />
    </div>
  );
}

function problemsOf({ problems }: Saved, weight: Problem['weight']): Problem[] {
  return problems.filter((problem) => problem.weight === weight);
}

function headlineOf(lost: Problem[]): string {
  if (lost.length === 0) return t('popupSaved');
  if (standInProblem(lost)) return t('popupStandIn');
  return count(lost.some(({ difference }) => difference) ? 'popupDiffers' : 'popupMissing', lost.length);
}

function factsOf(saved: Saved): string[] {
  const { pageKind, pagesJoined, removed, folded } = saved.summary;
  const facts: string[] = [];
  if (saved.isChecked && problemsOf(saved, 'lost').length === 0) facts.push(t('checked'));
  if (pageKind) facts.push(t(`pageKind_${pageKind}`));
  if (pagesJoined > 1) facts.push(count('popupJoined', pagesJoined));
  if (removed > 0) facts.push(count('popupRemoved', removed));
  if (folded > 0) facts.push(count('popupFolded', folded));
  return facts;
}

/** The save that is most likely to bring what this one lost. */
function remedyFor(saved: Saved): { label: string; request: TabRequest } {
  const { request } = saved;
  const blamed = saved.problems.flatMap(({ selectors }) => selectors ?? []);
  if (blamed.length > 0)
    return { label: t('popupWithoutRule'), request: { ...request, spared: [...(request.spared ?? []), ...blamed] } };
  if (request.mode === 'article' && problemsOf(saved, 'lost').some(({ reason }) => reason === 'left-out'))
    return { label: t('popupWholePage'), request: { ...request, mode: 'page' } };
  return { label: t('popupRetry'), request };
}

function Whereabouts({ saved, isFileGone }: { saved: Saved; isFileGone: boolean }): JSX.Element {
  const { fileName, bytes, archiveId } = saved;
  if (isFileGone) return <p class="small whereabouts">{t('popupFileGone')}</p>;
  if (!fileName)
    return (
      <p class="small whereabouts">{t(archiveId === undefined ? 'deliveriesNoDownload' : 'deliveriesInLibrary')}</p>
    );
  return (
    <p class="row small whereabouts">
      <span class="one-line grow" dir="auto" title={fileName}>
        {fileName.split(/[\\/]/).at(-1)}
      </span>
      <bdi>{formatBytes(bytes)}</bdi>
    </p>
  );
}

function Details({ saved, downloadButton }: { saved: Saved; downloadButton?: JSX.Element }): JSX.Element | null {
  const { unmatched, invalid } = saved.summary;
  const ruleLines = [
    ...unmatched.map((selector) => t('popupUnmatched', selector)),
    ...invalid.map((selector) => t('popupInvalid', selector)),
  ];
  const groups = [
    { label: t('popupNotes'), problems: problemsOf(saved, 'note') },
    { label: t('popupBroken'), problems: problemsOf(saved, 'broken') },
  ].filter(({ problems }) => problems.length > 0);
  if (!downloadButton && ruleLines.length === 0 && groups.length === 0) return null;
  return (
    <details class="muted small">
      <summary>{t('popupDetails')}</summary>
      <div class="stack">
        {ruleLines.map((line) => (
          <p key={line}>{line}</p>
        ))}
        {groups.map(({ label, problems }) => (
          <div key={label}>
            <h2>{label}</h2>
            <Problems problems={problems} label={label} />
          </div>
        ))}
        {downloadButton}
      </div>
    </details>
  );
}

function Problems({ problems, label }: { problems: Problem[]; label: string }): JSX.Element {
  return (
    <div class="problems" role="group" aria-label={label} tabIndex={0}>
      <ProblemList problems={problems} />
    </div>
  );
}
