import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Series } from '../../src/model/series/series.ts';
import { count, t } from '../../src/platform/text.ts';
import { forgetSeries, seriesOf } from '../../src/store/series/series.ts';

/** On a contents page that was saved as a series before: the way back to it. */
export function SavedSeries({ url, onOpen }: { url: string; onOpen: () => void }): JSX.Element | null {
  const [series, setSeries] = useState<Series>();
  const load = (): Promise<void> => seriesOf({ url, title: '' }).then(([latest]) => setSeries(latest), console.error);
  useEffect(() => void load(), [url]);
  if (!series) return null;
  return (
    <div class="notice row small">
      <p class="grow">{count('seriesKnown', series.chapters.length)}</p>
      <button class="link" onClick={onOpen}>
        {t('seriesUpdate')}
      </button>
      {series.outcome && (
        <button class="link" title={t('seriesForgetHint')} onClick={() => void forgetSeries(series.id).then(load)}>
          {t('seriesForget')}
        </button>
      )}
    </div>
  );
}
