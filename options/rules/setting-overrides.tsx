import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DEFAULT_SETTINGS, type Settings } from '../../src/model/rules/settings.ts';
import { loadSettings } from '../../src/platform/stored-settings.ts';
import { t } from '../../src/platform/text.ts';
import { SettingField, settingLabel, type SettingName } from '../settings/setting-field.tsx';

const NAMES = Object.keys(DEFAULT_SETTINGS) as SettingName[];

interface Props {
  overrides: Partial<Settings> | undefined;
  onChange: (overrides: Partial<Settings>) => void;
}

/** A rule holds only the settings added here; all others follow the settings page. */
export function SettingOverrides({ overrides = {}, onChange }: Props): JSX.Element {
  const [usual, setUsual] = useState(DEFAULT_SETTINGS);
  useEffect(() => void loadSettings().then(setUsual), []);
  const change = (changes: Partial<Settings>): void => onChange({ ...overrides, ...changes });
  const add = (name: SettingName): void =>
    change({ [name]: typeof usual[name] === 'boolean' ? !usual[name] : usual[name] });
  const remove = (name: SettingName): void => {
    const { [name]: _, ...others } = overrides;
    onChange(others);
  };
  return (
    <div class="stack">
      <label class="setting-value">
        <b>{t('ruleSettings')}</b>
        <select value="" onChange={({ currentTarget }) => add(currentTarget.value as SettingName)}>
          <option value="" disabled>
            {t('ruleSettingsAdd')}
          </option>
          {NAMES.filter((name) => !(name in overrides)).map((name) => (
            <option key={name} value={name}>
              {settingLabel(name)}
            </option>
          ))}
        </select>
      </label>
      {NAMES.filter((name) => name in overrides).map((name) => (
        <div key={name} class="setting">
          <SettingField name={name} settings={{ ...usual, ...overrides }} onChange={change} />
          <button
            type="button"
            class="link small"
            aria-label={t('ruleSettingsRemoveOne', settingLabel(name))}
            onClick={() => remove(name)}
          >
            {t('ruleSettingsRemove')}
          </button>
        </div>
      ))}
    </div>
  );
}
