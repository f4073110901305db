import type { JSX } from 'preact';
import { readableUrl } from '../../src/extract/resolve-url.ts';
import { partsAddress } from '../../src/model/automatic/comparison.ts';
import type { Task } from '../../src/model/tasks/task.ts';
import type { News, Period, Watch } from '../../src/model/automatic/watch.ts';
import { t } from '../../src/platform/text.ts';
import { watchChannel } from '../../src/platform/watch-channel.ts';
import { formatDistance } from '../../src/ui/format-time.ts';
import { addressOfNews, headlineOf, linesOf, lostPartLines } from '../../src/ui/news-text.ts';
import { PeriodSelect } from '../../src/ui/period-select.tsx';
import { WatchTrouble } from './watch-trouble.tsx';
import type { Act } from '../../src/ui/trouble.tsx';
import { PartList } from './part-list.tsx';
import { usePageAt } from './use-page-at.ts';

const MOMENT_MS = 60_000;

interface Props {
  watch: Watch;
  look?: Task<'look'>;
  act: Act;
  onStop: (watch: Watch) => void;
}

export function WatchRow({ watch, look, act, onStop }: Props): JSX.Element {
  const { id, url, title, period, seriesId, versionId, news, trouble, isUnread } = watch;
  const page = usePageAt(url);
  const isOfPage = page !== undefined && seriesId === undefined;
  const name = title || readableUrl(url);
  const about = { 'aria-describedby': `watch-${id}` };
  const setPeriod = (chosen: Period = period): void => act(watchChannel.call('set', [{ ...watch, period: chosen }]));
  const hasParts = isOfPage && !page.versions.at(-1)?.meta.type;
  return (
    <li class={isUnread ? 'unread' : ''}>
      <div class="grow">
        <p class="one-line watch-title" id={`watch-${id}`} dir="auto">
          {versionId === undefined ? name : <a href={`#library/${versionId}`}>{name}</a>}
        </p>
        <p class="one-line small muted" title={url} dir="auto">
          {[seriesId && t('watchSeries'), title && readableUrl(url).replace(/^https?:\/\//, '')]
            .filter(Boolean)
            .join(' · ')}
        </p>
        <p class="small muted">{scheduleOf(watch, look)}</p>
        <WatchTrouble trouble={trouble} latest={look?.failure} page={page} act={act} />
        {lostPartLines(watch).map((line) => (
          <p key={line} class="small warn">
            {line}
          </p>
        ))}
        {news && news.kind !== 'gone' && <LatestNews watch={watch} news={news} act={act} />}
        {isOfPage && <PartList page={page} />}
      </div>
      <div class="row small">
        <PeriodSelect label={t('watchHowOftenFor', name)} period={period} onChange={setPeriod} />
        {hasParts && (
          <a href={partsAddress(page.id)} {...about}>
            {t('watchPickParts')}
          </a>
        )}
        <button class="link" {...about} onClick={() => act(watchChannel.call('lookNow', id))}>
          {t('watchLookNow')}
        </button>
        <button class="link" {...about} onClick={() => onStop(watch)}>
          {t('watchStop')}
        </button>
      </div>
    </li>
  );
}

function LatestNews({ watch: { id, newsAt = 0 }, news, act }: { watch: Watch; news: News; act: Act }): JSX.Element {
  return (
    <div class="watch-news small">
      <p>
        <b>{headlineOf(news)}</b> · {isJustNow(newsAt) ? t('watchJustNow') : formatDistance(newsAt)}
        {news.kind === 'changed' && (
          <>
            {' · '}
            <a href={addressOfNews(news)} onClick={() => act(watchChannel.call('markRead', [id]))}>
              {t('watchSeeChanges')}
            </a>
          </>
        )}
      </p>
      <div class="news-lines" role="group" aria-label={headlineOf(news)} tabIndex={0}>
        {linesOf(news).map((line, place) => (
          <p key={place} dir={news.kind === 'chapters' ? 'auto' : undefined}>
            {line}
          </p>
        ))}
      </div>
    </div>
  );
}

function scheduleOf({ lookedAt }: Watch, look: Task<'look'> | undefined): string {
  const { dueAt = 0, status } = look ?? {};
  if (status === 'running') return t('watchLooking');
  if (lookedAt === undefined) return t('watchNotLooked');
  const last = isJustNow(lookedAt) ? t('watchLookedJustNow') : t('watchLooked', formatDistance(lookedAt));
  // Distances are rounded down: without the extra minute, a daily watch would be next "in 23 hours".
  const next = dueAt > Date.now() ? t('watchNext', formatDistance(dueAt + MOMENT_MS)) : t('watchNextSoon');
  return `${last} · ${next}`;
}

function isJustNow(time: number): boolean {
  return Date.now() - time < MOMENT_MS;
}
