import browser from 'webextension-polyfill';
import type { News, Watch } from '../../src/model/automatic/watch.ts';
import { hasPermission } from '../../src/platform/optional-permissions.ts';
import { t } from '../../src/platform/text.ts';
import { loadWatch, markRead } from '../../src/store/watches.ts';
import { addressOfNews, headlineOf, linesOf, lostPartLines } from '../../src/ui/news-text.ts';
import { showStandingBadge } from '../automatic/standing-badge.ts';

/** Systems cut a notification after a few lines. The watch's row has them all. */
const LINES_SHOWN = 2;

/** A watch has one notice, and a later one replaces it. Without the permission there is only the badge. */
export async function showNotice(watch: Watch, news: News): Promise<void> {
  const { id, title, url } = watch;
  if (!(await hasPermission('notifications'))) return;
  await browser.notifications.create(String(id), {
    type: 'basic',
    iconUrl: browser.runtime.getURL('icons/128.png'),
    title: t('watchNotice', headlineOf(news), title || url),
    message: [...lostPartLines(watch), ...linesOf(news, LINES_SHOWN)].join('\n'),
  });
}

/** `browser.notifications` is undefined until its permission is granted. */
export function openNoticesOnClick(): void {
  (browser.notifications as typeof browser.notifications | undefined)?.onClicked.addListener(onClicked);
}

function onClicked(noticeId: string): void {
  openNews(noticeId).catch(console.error);
}

async function openNews(noticeId: string): Promise<void> {
  const watch = await loadWatch(Number(noticeId));
  const url = browser.runtime.getURL(`options/index.html${addressOfNews(watch?.news)}`);
  const { windowId } = await browser.tabs.create({ url });
  if (windowId !== undefined) await browser.windows.update(windowId, { focused: true });
  await Promise.all([browser.notifications.clear(noticeId), markRead([Number(noticeId)])]);
  await showStandingBadge();
}
