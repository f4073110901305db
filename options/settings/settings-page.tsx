import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DEFAULT_SETTINGS, type Settings } from '../../src/model/rules/settings.ts';
import { changeSettings, loadSettings, watchSettings } from '../../src/platform/stored-settings.ts';
import { t } from '../../src/platform/text.ts';
import { Trouble } from '../../src/ui/trouble.tsx';
import { SettingField, settingLabel, type SettingName } from './setting-field.tsx';

const SECTIONS: { title: string; help?: string; names: SettingName[] }[] = [
  { title: t('settingsFiles'), names: ['fileName', 'askWhereToSave', 'recordInLibrary'] },
  { title: t('settingsCopies'), names: ['sourceBar', 'removeCookieBanners', 'keepOriginalImages', 'embedMedia'] },
  { title: t('settingsUnattended'), names: ['removeCookieBannersUnattended', 'render'] },
  {
    title: t('settingsLimits'),
    help: t('settingsLimitsHelp'),
    names: ['maxAssetMegabytes', 'maxTotalMegabytes', 'maxPageMegabytes', 'deadlineSeconds'],
  },
];

export function SettingsPage(): JSX.Element {
  const [settings, setSettings] = useState<Settings>();
  const [outcome, setOutcome] = useState<'kept' | { failure: string }>();
  const fail = (error: unknown): void => setOutcome({ failure: t('settingsFailed', String(error)) });
  useEffect(() => {
    const load = (): void => void loadSettings().then(setSettings, fail);
    load();
    return watchSettings(load);
  }, []);

  const change = (changes: Partial<Settings>): void => {
    setSettings((current) => current && { ...current, ...changes });
    setOutcome(undefined);
    changeSettings(changes).then(() => setOutcome('kept'), fail);
  };

  return (
    <div class="stack settings" aria-busy={!settings && !outcome}>
      <div>
        <div class="row">
          <h1 class="grow">{t('navSettings')}</h1>
          <p class="good" role="status">
            {outcome === 'kept' && t('settingsKept')}
          </p>
        </div>
        <p class="muted">{t('settingsIntro')}</p>
      </div>
      {typeof outcome === 'object' && <Trouble text={outcome.failure} />}
      {settings &&
        SECTIONS.map(({ title, help, names }) => (
          <section key={title} class="card stack">
            <h2>{title}</h2>
            {help && <p class="muted small">{help}</p>}
            {names.map((name) => (
              <div key={name} class="setting">
                <SettingField name={name} settings={settings} onChange={change} />
                {settings[name] !== DEFAULT_SETTINGS[name] && (
                  <button
                    class="link small"
                    aria-label={t('settingsResetOne', settingLabel(name))}
                    onClick={() => change({ [name]: DEFAULT_SETTINGS[name] })}
                  >
                    {t('settingsReset')}
                  </button>
                )}
              </div>
            ))}
          </section>
        ))}
    </div>
  );
}
