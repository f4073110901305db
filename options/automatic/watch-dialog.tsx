import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Page } from '../../src/model/library/library-page.ts';
import type { Period, Watch } from '../../src/model/automatic/watch.ts';
import { count, t } from '../../src/platform/text.ts';
import { startWatching, watchChannel } from '../../src/platform/watch-channel.ts';
import { watchesAt } from '../../src/store/watches.ts';
import { PeriodSelect } from '../../src/ui/period-select.tsx';
import { Dialog } from '../library/dialog.tsx';

/** For the library's pages. */
export function WatchDialog({ pages }: { pages: Page[] }): JSX.Element {
  const onWeb = pages.filter(({ url }) => /^https?:/.test(url));
  const [watches, setWatches] = useState<Watch[]>([]);
  const [choice, setChoice] = useState<{ period?: Period }>();
  useEffect(() => {
    const loading = watchesAt(onWeb.map(({ url }) => url));
    loading.then((found) => setWatches(found.filter(({ seriesId }) => !seriesId)), console.error);
  }, []);
  const { period } = choice ?? watches[0] ?? { period: 'daily' };
  const ids = watches.map(({ id }) => id);
  const confirm = (): Promise<void> =>
    period ? startWatching(onWeb.map(({ url, title }) => ({ url, title, period }))) : watchChannel.call('remove', ids);
  return (
    <Dialog
      title={count('watchDialog', onWeb.length)}
      confirm={t(period ? 'watchAdd' : 'watchStop')}
      onConfirm={confirm}
    >
      <p class="muted">{t('watchEmpty')}</p>
      <label class="row">
        {t('watchHowOften')}
        <PeriodSelect period={period} canBeOff={ids.length > 0} onChange={(chosen) => setChoice({ period: chosen })} />
      </label>
    </Dialog>
  );
}
