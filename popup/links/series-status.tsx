import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import type { Series } from '../../src/model/series/series.ts';
import { count, t } from '../../src/platform/text.ts';
import { usePaused } from '../../src/ui/use-paused.ts';
import { OptionsLink } from '../options-link.tsx';

export function SeriesStatus({ series, waiting }: { series: Series; waiting: number }): JSX.Element {
  const { tone, lines, downloadId } = statusOf(series, waiting, usePaused());
  return (
    <div class={`notice row small ${tone}`}>
      <p class="grow" role="status">
        {lines.join(' ')}
      </p>
      {downloadId !== undefined && (
        <button
          class="link"
          onClick={() => void browser.downloads.show(downloadId).catch(() => browser.downloads.showDefaultFolder())}
        >
          {t('seriesShow')}
        </button>
      )}
      {tone !== 'good' && <OptionsLink to="queue">{t('seriesQueue')}</OptionsLink>}
    </div>
  );
}

function statusOf(
  { outcome, folder, chapters }: Series,
  waiting: number,
  isPaused: boolean,
): { tone: string; lines: string[]; downloadId?: number } {
  if (waiting > 0 && isPaused) return { tone: 'warn', lines: [t('queuePaused')] };
  if (waiting > 0) return { tone: '', lines: [count('seriesFetching', waiting)] };
  if (!outcome) return { tone: '', lines: [t('seriesWriting')] };
  if ('error' in outcome) return { tone: 'bad', lines: [outcome.error] };
  const { failed, incomplete, downloadId } = outcome;
  const faults = [
    ...(failed > 0 ? [count('seriesFailed', failed)] : []),
    ...(incomplete > 0 ? [count('seriesIncomplete', incomplete)] : []),
  ];
  if (!chapters.some(({ written }) => written)) return { tone: 'bad', lines: [t('seriesNothingSaved'), ...faults] };
  return { tone: faults.length > 0 ? 'warn' : 'good', lines: [t('seriesDone', folder), ...faults], downloadId };
}
