import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../src/platform/text.ts';
import { SiteAccessNotice } from '../src/ui/site-access-notice.tsx';
import { WaitingDeliveries } from '../src/ui/waiting-deliveries.tsx';
import { OptionsLink } from './options-link.tsx';
import type { PopupTab } from './popup-tab.ts';
import { SaveLinks } from './save-links.tsx';
import { TabView } from './tab-view.tsx';

export function Popup({ tab }: { tab: PopupTab }): JSX.Element {
  const [isPickingLinks, setPickingLinks] = useState(false);
  return (
    <>
      <header>
        <img src="/icons/icon.svg" width="32" height="32" alt="" />
        <div class="grow">
          <h1 class="one-line" dir="auto">
            {tab.title || 'Stillpage'}
          </h1>
          <p class="one-line muted small" dir="ltr">
            {URL.parse(tab.url)?.host}
          </p>
        </div>
      </header>
      <main class="stack">
        <SiteAccessNotice onGranted={() => location.reload()} />
        {isPickingLinks ? (
          <>
            <SaveLinks tab={tab} onClose={() => setPickingLinks(false)} />
            <WaitingDeliveries />
          </>
        ) : (
          <TabView tab={tab} onPickLinks={() => setPickingLinks(true)} />
        )}
      </main>
      <footer class="row small">
        <OptionsLink to="library">{t('navLibrary')}</OptionsLink>
        <OptionsLink to="queue">{t('navQueue')}</OptionsLink>
        <OptionsLink to="settings">{t('navSettings')}</OptionsLink>
      </footer>
    </>
  );
}
