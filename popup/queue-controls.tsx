import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { queueChannel } from '../src/platform/queue-channel.ts';
import { count, t } from '../src/platform/text.ts';
import { isPaused } from '../src/store/tasks/controls.ts';
import { rejectionText } from '../src/ui/failure-text.ts';
import { OptionsLink } from './options-link.tsx';
import type { PopupTab } from './popup-tab.ts';

export function QueueControls({ tab }: { tab: PopupTab }): JSX.Element {
  const [tabs, setTabs] = useState<browser.Tabs.Tab[]>([]);
  const [report, setReport] = useState<{ text: string; queued: boolean }>();
  useEffect(() => {
    void browser.tabs.get(tab.id).then(async ({ windowId }) => setTabs(await browser.tabs.query({ windowId })));
  }, [tab.id]);

  async function save(chosen: browser.Tabs.Tab[]): Promise<void> {
    try {
      const added = await queueChannel.call(
        'addTabs',
        chosen.flatMap(({ id }) => id ?? []),
      );
      const queued = added > 0 && !tab.incognito;
      const stem = queued && (await isPaused()) ? 'queueTabsWaiting' : 'queueTabsAdded';
      setReport({ text: added > 0 ? count(stem, added) : t('queueNoTabs'), queued });
    } catch (error) {
      setReport({ text: rejectionText(error), queued: false });
    }
  }
  const selected = tabs.filter(({ highlighted }) => highlighted);
  return (
    <>
      <button class="grow" disabled={tabs.length === 0} onClick={() => void save(tabs)}>
        {t('queueAllTabs')}
      </button>
      {selected.length > 1 && (
        <button style={{ width: '100%' }} onClick={() => void save(selected)}>
          {count('queueSelectedTabs', selected.length)}
        </button>
      )}
      {report && (
        <p class="small" style={{ width: '100%' }} role="status">
          {report.text} {report.queued && <OptionsLink to="queue">{t('queueShow')}</OptionsLink>}
        </p>
      )}
    </>
  );
}
