import browser from 'webextension-polyfill';
import { loadAutomatic } from '../../src/platform/stored-automatic.ts';
import { count, t } from '../../src/platform/text.ts';
import { hasFailedDeliveries } from '../../src/store/tasks/deliveries.ts';
import { loadWatches } from '../../src/store/watches.ts';

/** The badge for all tabs: REC during a recording, a sign for files that wait, or else how many watches have news. A tab's own save covers it. */
export function showStandingBadge(): Promise<void> {
  return navigator.locks.request('standing-badge', async () => {
    const { text, color, title } = await standingBadge();
    await Promise.all([
      browser.action.setBadgeBackgroundColor({ color }),
      browser.action.setBadgeText({ text }),
      browser.action.setTitle({ title }),
    ]);
  });
}

async function standingBadge(): Promise<{ text: string; color: string; title: string }> {
  if ((await loadAutomatic()).isRecording) return { text: t('recordBadge'), color: '#a52a22', title: t('recordTitle') };
  if (await hasFailedDeliveries()) return { text: '!', color: '#e8a33d', title: t('deliveriesBadge') };
  const unread = (await loadWatches()).intact.filter(({ isUnread }) => isUnread).length;
  if (unread === 0) return { text: '', color: '#14625c', title: '' };
  return { text: String(unread), color: '#14625c', title: count('watchUnread', unread) };
}
