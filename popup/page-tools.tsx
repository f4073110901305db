import { Highlighter } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { siteOf } from '../src/model/address/site.ts';
import { markingChannel } from '../src/platform/marks-channel.ts';
import { pickerChannel } from '../src/platform/picker-channel.ts';
import { loadRulesFor } from '../src/platform/stored-rules.ts';
import { changeSettings, loadSettings } from '../src/platform/stored-settings.ts';
import { t } from '../src/platform/text.ts';
import { siteOfRule } from '../src/rules/make-plan.ts';
import { Trouble } from '../src/ui/trouble.tsx';
import { OptionsLink } from './options-link.tsx';
import type { PopupTab } from './popup-tab.ts';
import { Step } from './step.tsx';

/** What changes the copy before it is made: highlights, removed parts and the site's rule. */
export function PageTools({ tab }: { tab: PopupTab }): JSX.Element {
  const [removesBanners, setRemovesBanners] = useState(false);
  const [site, setSite] = useState(siteOf(tab.url));
  const [trouble, setTrouble] = useState('');
  useEffect(() => {
    void loadSettings().then(({ removeCookieBanners }) => setRemovesBanners(removeCookieBanners));
    // Rules that cannot be read are reported on the page that the link leads to.
    loadRulesFor(tab.url).then((rules) => setSite(siteOfRule(tab.url, rules)), console.error);
  }, [tab.url]);

  function switchBanners(removeCookieBanners: boolean): void {
    setRemovesBanners(removeCookieBanners);
    void changeSettings({ removeCookieBanners });
  }

  /** The popup would cover a panel that has opened in the page. */
  function closeAfter(opening: Promise<unknown>, failure: string): void {
    opening.then(
      () => close(),
      () => setTrouble(failure),
    );
  }

  return (
    <Step icon={Highlighter} title={t('popupStepTools')}>
      <div class="row buttons">
        <button
          title={t('marksOpen')}
          onClick={() => closeAfter(markingChannel.call('open', tab.id), t('marksCannotOpen'))}
        >
          {t('marksOpenShort')}
        </button>
        <button onClick={() => closeAfter(pickerChannel.call('open', tab.id), t('popupPickerFailed'))}>
          {t('popupRemoveParts')}
        </button>
      </div>
      <Trouble text={trouble} />
      <label class="switch">
        <input
          type="checkbox"
          checked={removesBanners}
          onChange={({ currentTarget }) => switchBanners(currentTarget.checked)}
        />
        {t('setting_removeCookieBanners')}
      </label>
      {site && (
        <p class="small">
          <OptionsLink to={`rules?${new URLSearchParams({ site })}`}>{t('popupEditRule')}</OptionsLink>
        </p>
      )}
    </Step>
  );
}
