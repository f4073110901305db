import { Eye } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Automatic, SITE_CHOICES, siteChoiceAt, withSiteChoice } from '../src/model/automatic/automatic.ts';
import { pageKey } from '../src/model/address/page-key.ts';
import type { Series } from '../src/model/series/series.ts';
import { siteOf } from '../src/model/address/site.ts';
import type { Period, Watch, WatchRequest } from '../src/model/automatic/watch.ts';
import { count, t } from '../src/platform/text.ts';
import { startWatching, watchChannel } from '../src/platform/watch-channel.ts';
import { seriesOf } from '../src/store/series/series.ts';
import { loadWatches } from '../src/store/watches.ts';
import { PeriodSelect } from '../src/ui/period-select.tsx';
import { RecordSwitch } from '../src/ui/record-switch.tsx';
import { Trouble, useTrouble } from '../src/ui/trouble.tsx';
import { useAutomatic } from '../src/ui/use-automatic.ts';
import { useRecords } from '../src/ui/use-records.ts';
import { OptionsLink } from './options-link.tsx';
import type { PopupTab } from './popup-tab.ts';
import { Step } from './step.tsx';

/** One line that says what happens by itself here, and opens to the switches. */
export function AutomaticControls({ tab: { address: url, title, incognito } }: { tab: PopupTab }): JSX.Element | null {
  const { trouble, fail } = useTrouble();
  const [automatic, change] = useAutomatic(fail);
  const { records: watches = [] } = useRecords('watches', loadWatches);
  const [series, setSeries] = useState<Series>();
  useEffect(() => void seriesOf({ url, title }).then(([latest]) => setSeries(latest), console.error), [url]);
  if (!automatic || incognito) return null;

  const here = watches.filter((watch) => pageKey(watch.url) === pageKey(url));
  const unread = watches.filter(({ isUnread }) => isUnread).length;
  const { site = siteOf(url), choice } = siteChoiceAt(automatic, url);
  const chooseForSite = (value: string): void =>
    change((current) => withSiteChoice(current, site ?? '', SITE_CHOICES.find((known) => known === value) ?? 'ask'));

  function watchField(label: string, request: Omit<WatchRequest, 'period'>): JSX.Element {
    const watch = here.find(({ seriesId }) => seriesId === request.seriesId);
    const choose = (period: Period | undefined): Promise<void> =>
      period ? startWatching([{ ...request, period }]) : watchChannel.call('remove', watch ? [watch.id] : []);
    return (
      <label class="row">
        <span class="grow">{label}</span>
        <PeriodSelect period={watch?.period} canBeOff onChange={(period) => void choose(period).catch(fail)} />
      </label>
    );
  }

  return (
    <Step
      icon={Eye}
      title={t('automaticStep')}
      state={<span class={automatic.isRecording ? 'bad' : ''}>{summaryOf(automatic, url, here, unread)}</span>}
    >
      <div class="stack automatic-controls">
        {site && /^https?:/.test(url) && (
          <>
            {series && watchField(t('watchThisSeries'), { url, title: series.title, seriesId: series.id })}
            {watchField(t('watchThisPage'), { url, title })}
            <label class="row">
              <span class="grow site-name">{t('automaticThisSite', site)}</span>
              <select value={choice} onChange={({ currentTarget }) => chooseForSite(currentTarget.value)}>
                {SITE_CHOICES.map((value) => (
                  <option key={value} value={value}>
                    {t(`automaticSiteChoice_${value}`)}
                  </option>
                ))}
              </select>
            </label>
          </>
        )}
        <RecordSwitch automatic={automatic} change={change} />
        <Trouble text={trouble} />
        <p class="small">
          <OptionsLink to="automatic">{t(unread > 0 ? 'watchSeeNews' : 'automaticMore')}</OptionsLink>
        </p>
      </div>
    </Step>
  );
}

function summaryOf(automatic: Automatic, url: string, here: Watch[], unread: number): string {
  const { choice } = siteChoiceAt(automatic, url);
  const states = [
    automatic.isRecording && t('recordSummary'),
    choice !== 'ask' && t(`automaticSummary_${choice}`),
    here[0] && t(`watchSummary_${here[0].period}`),
    unread > 0 && count('watchUnread', unread),
  ];
  return states.filter(Boolean).join(' · ');
}
